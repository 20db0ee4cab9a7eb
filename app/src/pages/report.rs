//! "Report a problem" with a question.

use course::question::Version;
use leptos::prelude::*;

use crate::frame::Frame;
use crate::{Filled, Site};

pub fn form(site: Site<'_>, version: &Version, form: &Filled) -> String {
    let (title, address) = (version.shown.title.shared(), format!("/report/{}", version.id));
    let (hidden, text) =
        (["quiz", "round", "level"].map(|name| form.hidden(name)), form.paragraph("What is wrong or unclear?", "text"));
    let content = view! {
        <h1>"Report a problem"</h1>
        <p class="lead" inner_html=title></p>
        <form method="post" action=address>
            {hidden}
            {text}
            <p class="aside">"This site's instructors see your message and the question as you saw it, but not your name."</p>
            <button class="primary">"Send"</button>
        </form>
    };
    Frame::new("Report a problem", "").render(site, content.into_any())
}

pub fn thanks(site: Site<'_>) -> String {
    let content = view! { <h1>"Thank you"</h1><p class="lead">"Your report is with the instructors. You can close this tab and go on."</p> };
    Frame::new("Report sent", "").render(site, content.into_any())
}
