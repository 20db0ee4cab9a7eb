//! A server with the built-in course, 5,000 accounts and over a million answers.
//!
//! A few guests answer every question through HTTP, and SQL copies their attempts to the accounts.

use std::ops::Range;

use itertools::Itertools;
use uuid::Uuid;

use crate::browser::{Browser, Form, Page};
use crate::people::{account, assign, class};
use crate::server::Server;

pub const LEARNERS: usize = 5_000;
/// Has answered the whole course 53 times.
pub const VETERAN: usize = 0;
/// Each has answered it three times.
pub const CLASS: Range<usize> = 1..501;
/// They have answered half of the pitfalls and practice, and no chapter's quiz.
pub const OTHERS: Range<usize> = 501..LEARNERS;
const MODELS: usize = 4;

pub struct School {
    pub server: Server,
    pub cookies: Vec<String>,
    pub instructor: Browser,
    /// The instructor's addresses.
    pub class: String,
    pub assignment: String,
    pub chapters: Vec<String>,
}

/// A whole answer to each open question of the page, at random. A rewrite is given up.
pub fn answers(page: &Page, dice: &mut fastrand::Rng) -> Vec<Form> {
    let answer = |id: &String| {
        let of = |selector: &str, name: &str| page.attributes(&format!("#{id} {selector}"), name);
        let form = page.form(&format!("#{id}")).with("give_up", "yes").with("text", &dice.u8(0..4).to_string());
        let form =
            dice.choice(of("[name=choice]", "value")).into_iter().fold(form, |form, value| form.with("choice", &value));
        let values = of(".slot:first-of-type option:not([value=''])", "value");
        of("select", "name").iter().zip(values.iter().cycle()).fold(form, |form, (name, value)| form.with(name, value))
    };
    page.attributes("form[data-answer]", "id").iter().map(answer).collect()
}

impl School {
    pub fn seed() -> Self {
        let (server, mut dice) = (Server::built_in(), fastrand::Rng::with_seed(1));
        let quizzes = server.sql("SELECT string_agg('/' || quiz, ' ' ORDER BY quiz) FROM sheets WHERE quiz ~ '^(chapters|pitfalls|practice)/'");
        for model in [(); MODELS].map(|()| Browser::default()) {
            for form in quizzes.split(' ').flat_map(|quiz| answers(&model.get(&server, quiz), &mut dice)) {
                assert_eq!(model.swap(&server, &form).status, 200, "{:?}", form.fields);
            }
        }
        let instructor = account(&server, "instructor", "admin");
        let class = class(&server, &instructor, &[]);
        let tokens = (0..LEARNERS).map(|_| Uuid::new_v4()).collect_vec();
        let hashes = tokens.iter().map(|token| blake3::hash(token.as_bytes())).join(",");
        server.sql(&format!(
            include_str!("school.sql"),
            hashes = hashes,
            models = MODELS,
            last_in_class = CLASS.end - 1
        ));
        server.sql("VACUUM ANALYZE");
        let name = instructor.cookies.lock().unwrap().keys().next().unwrap().clone();
        let cookies = tokens.iter().map(|token| format!("{name}={}", token.simple())).collect();
        let chapters = quizzes.split(' ').filter(|quiz| quiz.starts_with("/chapters/")).map(str::to_owned).collect();
        let mut school = Self { server, cookies, instructor, class, assignment: String::new(), chapters };
        school.assign_work(&mut dice);
        school.server.sql("CHECKPOINT");
        school
    }

    /// The whole class does five assignments.
    fn assign_work(&mut self, dice: &mut fastrand::Rng) {
        for (day, chapter) in (1..=5).zip(&self.chapters) {
            let start = assign(&self.server, &self.instructor, &self.class, &chapter[1..], &format!("2099-01-0{day}"));
            let mut forms = Vec::new();
            for learner in CLASS.map(|number| self.browser(number)) {
                let page = learner.post(&self.server, &start, &[]);
                if forms.is_empty() {
                    forms = answers(&page, dice);
                }
                assert!(forms.iter().all(|form| learner.swap(&self.server, form).status == 200));
            }
            self.assignment = format!("{}{start}", self.class);
        }
    }

    pub fn browser(&self, learner: usize) -> Browser {
        let (name, token) = self.cookies[learner].split_once('=').unwrap();
        Browser { cookies: std::sync::Mutex::new([(name.into(), token.into())].into()) }
    }
}
