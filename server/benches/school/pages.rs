//! How long each page takes when it is the only request.

use itertools::Itertools;

use crate::client::{Connection, runtime};
use crate::school::{CLASS, School, VETERAN};
use crate::{milliseconds, percentile, row};

const SEARCHES: [&str; 8] = [
    "num.standby.replicas",
    "selectKey",
    "repart",
    "grace period",
    "exactly once",
    "the",
    "late record dropped window",
    "저장소",
];

/// The median of each request, and then the slowest of those.
fn time(school: &School, what: &str, cookie: &str, requests: &[(String, Option<String>)]) {
    let slowest = runtime().block_on(async {
        let (mut connection, mut medians) = (Connection::open(&school.server.url).await, Vec::new());
        for (address, form) in requests {
            let mut times = Vec::new();
            for _ in 0..11 {
                let reply = connection.send(cookie, address, form.clone()).await;
                assert!(reply.response.status() == 200 && !reply.response.body().is_empty(), "{address}");
                times.push(reply.time);
            }
            medians.push(percentile(&mut times, 50));
        }
        medians.into_iter().max().unwrap()
    });
    row(what, milliseconds(slowest));
}

pub fn run(school: &School) {
    let School { server, cookies, instructor, class, .. } = school;
    let get = |what: &str, cookie: &str, addresses: &[&str]| {
        time(school, what, cookie, &addresses.iter().map(|address| (address.to_string(), None)).collect_vec());
    };
    let answers_of = |who: &str| server.sql(&format!("SELECT count(*) FROM responses WHERE learner_id IN ({who})"));
    let (veteran, count) = (&cookies[VETERAN], answers_of("SELECT id FROM learners WHERE name = 'Learner 0'"));
    for address in ["/", "/review", "/progress", "/review/mistakes", "/account/data.json"] {
        get(&format!("`{address}` with {count} answers"), veteran, &[address]);
    }
    let learner = &cookies[CLASS.start];
    let searches = SEARCHES.map(|words| format!("/search?q={}", course::encode_path(words)));
    get("The slowest of eight searches", learner, &searches.each_ref().map(String::as_str));
    let drills = instructor.get(server, "/drills").attributes(".tiles a", "href");
    let others = [
        "/",
        "/review",
        "/progress",
        "/exams",
        "/account",
        "/pitfalls",
        "/drills",
        "/playground",
        "/labs",
        "/labs/windows",
        "/labs/tasks",
    ];
    get(
        "The slowest other page of a learner",
        learner,
        &others.into_iter().chain(drills.iter().map(String::as_str)).collect_vec(),
    );

    let teacher = instructor.cookies.lock().unwrap().iter().map(|(name, value)| format!("{name}={value}")).join("; ");
    let (overview, id) = (instructor.get(server, class), class.rsplit('/').next().unwrap());
    let question = overview.attributes("a[href^='/teach/questions/']", "href").remove(0);
    let for_all = question.split('?').next().unwrap();
    let heat_map =
        format!("Class of {} with {} answers: heat map", CLASS.len(), answers_of("SELECT learner_id FROM enrolments"));
    for (what, address) in [
        (heat_map.as_str(), class.as_str()),
        ("Class: one learner", &overview.link("Learner 1")),
        ("Class: one assignment", &school.assignment),
        ("Class: CSV", &format!("{class}/results.csv")),
        ("Class: every question's statistics", &format!("/teach/questions?class={id}")),
        ("Class: one question", &question),
        ("Whole site: every question's statistics", "/teach/questions"),
        ("Whole site: one question", for_all),
        ("Whole site: what regrading would change", &format!("{for_all}/regrade")),
        ("The course as a zip", "/teach/exchange/course.zip"),
        ("The questions as GIFT", "/teach/exchange/questions.gift"),
    ] {
        get(what, &teacher, &[address]);
    }
    get(
        "The slowest other page of an instructor",
        &teacher,
        &["/teach", "/teach/pages", "/teach/people", "/teach/exchange/flashcards.txt"],
    );
    let editor = instructor.get(server, "/teach/pages/edit?path=chapters/07-joins.md");
    let form = editor.form("#sw-editor").with("text", &editor.text("textarea"));
    time(
        school,
        "Live preview of a chapter",
        &teacher,
        &[(form.action.clone(), String::from_utf8(form.encoded().unwrap()).ok())],
    );
}
