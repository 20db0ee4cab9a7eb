//! Requests a second, taking turns with the floor so that both meet the same machine.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use itertools::Itertools;

use crate::client::{AS_A_BROWSER, Connection, runtime};
use crate::floor::Floor;
use crate::row;
use crate::school::{CLASS, OTHERS, School, answers};

const CONNECTIONS: usize = 32;
const TURNS: u32 = 6;
const TURN: Duration = Duration::from_secs(1);

/// `work` makes the nth request of the given connection. Returns how many the server and the floor each served.
fn compare(
    what: &str,
    urls: [&str; 2],
    encodings: &'static str,
    work: impl AsyncFn(&mut Connection, bool, usize, usize),
) -> [usize; 2] {
    let counts = [(); 2].map(|()| vec![Cell::new(0); CONNECTIONS]);
    let mut times = [Duration::ZERO; 2];
    for side in (0..TURNS).flat_map(|_| [0, 1]) {
        let (start, work, counts) = (Instant::now(), &work, &counts);
        let keep_asking = |lane: usize| async move {
            let (mut connection, count) = (Connection::open(urls[side]).await, &counts[side][lane]);
            connection.encodings = encodings;
            while start.elapsed() < TURN {
                work(&mut connection, side == 1, lane, count.replace(count.get() + 1)).await;
            }
        };
        runtime().block_on(join_all((0..CONNECTIONS).map(keep_asking)));
        times[side] += start.elapsed();
    }
    let totals = counts.map(|counts| counts.iter().map(Cell::get).sum());
    let [own, floor] = [0, 1].map(|side| totals[side] as f64 / times[side].as_secs_f64());
    row(what, format!("{own:.0}/s, {:.0}% of the floor's {floor:.0}/s", 100.0 * own / floor));
    totals
}

pub fn run(school: &School) {
    let School { server, cookies, chapters, .. } = school;
    for (quiz, readers, mark) in [("open", OTHERS, "data-answer"), ("answered", CLASS, "verdict")] {
        let pages =
            chapters.iter().map(|chapter| school.browser(readers.start).get(server, chapter).body).collect_vec();
        let (floor, numbers) =
            (Floor::start(server, &pages), (0..pages.len()).map(|page| format!("/{page}")).collect_vec());
        for (form, encodings) in [("compressed", AS_A_BROWSER), ("not compressed", "identity")] {
            let what = format!("Chapter with its quiz {quiz}, {form}");
            compare(&what, [&server.url, &floor.url], encodings, async |connection, is_floor, lane, count| {
                let (reader, page) =
                    (readers.start + (count * CONNECTIONS + lane) % readers.len(), (count + lane) % pages.len());
                let reply =
                    connection.send(&cookies[reader], &[chapters, &numbers][usize::from(is_floor)][page], None).await;
                assert_eq!(reply.response.headers().contains_key("content-encoding"), encodings == AS_A_BROWSER);
                if count % 50 == 0 {
                    let text = reply.text();
                    assert!(text.contains(mark) && text.contains(r#"href="/account""#) && text.ends_with("</html>"));
                }
            });
        }
    }

    // Each learner works through every chapter's quiz, one question after another.
    let (learner, mut dice) = (school.browser(OTHERS.start), fastrand::Rng::with_seed(2));
    let forms = chapters.iter().flat_map(|chapter| answers(&learner.get(server, chapter), &mut dice));
    let forms = forms.map(|form| String::from_utf8(form.encoded().unwrap()).unwrap()).collect_vec();
    let (floor, before) = (Floor::start(server, &[]), server.rows(&["responses", "floor"]));
    let sent = compare(
        "Answer graded, stored and fed back",
        [&server.url, &floor.url],
        AS_A_BROWSER,
        async |connection, is_floor, lane, count| {
            let learner = OTHERS.start + (count / forms.len() * CONNECTIONS + lane) % OTHERS.len();
            let reply = connection.send(&cookies[learner], "/answers", Some(forms[count % forms.len()].clone())).await;
            assert!(is_floor || count % 10 != 0 || reply.text().contains("verdict"));
        },
    );
    assert_eq!(server.rows(&["responses", "floor"]), [before[0] + sent[0], before[1] + sent[1]]);
}
