//! Every learner starts the full mock exam within ten seconds, on a connection of their own, and then saves an answer
//! every five seconds. An instructor republishes a chapter all the while.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use itertools::Itertools;
use tokio::time::{Instant, sleep_until};

use crate::client::{Connection, runtime};
use crate::school::{LEARNERS, School};
use crate::{memory, milliseconds, percentile, row};

const RUSH: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_secs(5);
const SAVES: u32 = 5;

/// The times of starting, of loading the paper, and of each save. Each runs from when the request was due.
async fn sit(url: String, cookie: String, number: usize, arrival: Instant) -> (Connection, Vec<Duration>) {
    sleep_until(arrival).await;
    let mut connection = Connection::open(&url).await;
    let address = connection.send(&cookie, "/exams", Some("format=full".into())).await.location().to_owned();
    let mut times = vec![arrival.elapsed()];
    let forms = {
        let reply = connection.send(&cookie, &address, None).await;
        times.push(reply.time);
        let paper = reply.text();
        let values = |name: &str| {
            paper
                .split(&format!(r#"name="{name}" value=""#))
                .skip(1)
                .map(|rest| rest[..36].to_owned())
                .take(SAVES as usize)
                .collect_vec()
        };
        let form = |(position, (version, seen, tab))| {
            format!("position={position}&version={version}&seen={seen}&tab={tab}&edit=1&choice=0&text={number}")
        };
        itertools::izip!(values("version"), values("seen"), values("tab")).enumerate().map(form).collect_vec()
    };
    for (count, form) in (1..).zip(forms) {
        let due = arrival + count * PAUSE;
        sleep_until(due).await;
        assert!(connection.send(&cookie, &address, Some(form)).await.text().contains("stamp"));
        times.push(due.elapsed());
    }
    (connection, times)
}

pub fn run(School { server, cookies, instructor, .. }: &School) {
    const EDITED: &str = "path=chapters/07-joins.md";
    let text = instructor.get(server, &format!("/teach/pages/edit?{EDITED}")).text("textarea");
    let (is_over, runtime) = (AtomicBool::new(false), runtime());
    let (sittings, editions) = std::thread::scope(|scope| {
        let republish = |edition: &u32| {
            std::thread::sleep(PAUSE / 2);
            let edited = text.replace("## Q: ", &format!("## Q: ({edition}) "));
            assert_eq!(instructor.edit(server, EDITED, &edited, "publish").status, 200);
            std::thread::sleep(PAUSE / 2);
            !is_over.load(Ordering::Relaxed)
        };
        let editions = scope.spawn(move || (1..20).take_while(republish).count() + 1);
        let start = Instant::now();
        let learner = |(number, cookie): (usize, &String)| {
            runtime.spawn(sit(
                server.url.clone(),
                cookie.clone(),
                number,
                start + RUSH.mul_f64(number as f64 / LEARNERS as f64),
            ))
        };
        let sittings = runtime.block_on(join_all(cookies.iter().enumerate().map(learner)));
        is_over.store(true, Ordering::Relaxed);
        (sittings.into_iter().map(Result::unwrap).collect_vec(), editions.join().unwrap())
    });
    let kept =
        "SELECT count(*) FROM exam_drafts JOIN attempts ON id = attempt_id JOIN learners ON learners.id = learner_id
                WHERE name = 'Learner ' || (fields -> 1 ->> 1)";
    assert_eq!(server.sql(kept), (LEARNERS * SAVES as usize).to_string());
    for (what, steps) in [("starting", 0..1), ("loading the paper", 1..2), ("saving", 2..2 + SAVES as usize)] {
        let mut times = sittings.iter().flat_map(|(_, times)| &times[steps.clone()]).copied().collect_vec();
        let [median, tail, worst] = [50, 99, 100].map(|percent| milliseconds(percentile(&mut times, percent)));
        row(
            &format!("Exam of {LEARNERS} with {editions} republishings: {what}"),
            format!("median {median}, p99 {tail}, worst {worst}"),
        );
    }
    row(&format!("Server memory with the {LEARNERS} browsers still there"), memory(server));

    let start = Instant::now();
    server.sql("UPDATE attempts SET deadline = now() WHERE is_exam AND finished_at IS NULL");
    crate::server::eventually(|| {
        server.sql("SELECT count(*) FROM attempts WHERE is_exam AND finished_at IS NULL") == "0"
    });
    row("Grading them all when their time runs out at once", milliseconds(start.elapsed()));
    drop((sittings, runtime));
}
