//! One learner's work, as their instructor sees it.

use leptos::prelude::*;
use uuid::Uuid;

use crate::Site;
use crate::forms::Action;
use crate::pages::exams::report::MarkedQuestions;
use crate::pages::progress::{PastAttempt, attempt_list};
use crate::parts::{link, pager};
use crate::quiz::Quiz;

/// Each is an id and a name.
pub struct Member<'a> {
    pub class: (Uuid, &'a str),
    pub learner: (Uuid, &'a str),
}

impl Member<'_> {
    fn address(&self) -> String {
        format!("/teach/classes/{}/learners/{}", self.class.0, self.learner.0)
    }
}

pub fn render(site: Site<'_>, member: &Member<'_>, attempts: &[PastAttempt], number: usize, has_more: bool) -> String {
    let class_address = format!("/teach/classes/{}", member.class.0);
    let list = attempt_list(site, attempts, &format!("{class_address}/attempts"));
    let (class, address, is_idle) =
        (link(class_address, member.class.1.to_owned()), member.address(), attempts.is_empty());
    let content = view! {
        <p class="lead">{class}{is_idle.then_some(" · No attempts yet.")}</p>
        {list}
        {pager(&format!("{address}?page="), number, has_more)}
        <details>
            <summary>"Remove from the class"</summary>
            <p>"They keep their account and their work, and can join again by the link."</p>
            <Action address=format!("{address}/remove") label="Remove" />
        </details>
    };
    super::page(site, "/teach", member.learner.1, content.into_any())
}

pub fn attempt(site: Site<'_>, member: &Member<'_>, title: &str, quiz: &Quiz) -> String {
    let (learner, questions) =
        (link(member.address(), member.learner.1.to_owned()), view! { <MarkedQuestions quiz /> });
    let content = view! { <p class="lead">{learner}" · As they saw it. An exam's answers appear when it is handed in."</p><div class="measure">{questions}</div> };
    super::page(site, "/teach", title, content.into_any())
}
