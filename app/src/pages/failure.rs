//! Error pages. Each says what happened and what to do next.

use course::question::Fields;
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::Hidden;

/// `unsaved` is an answer that was not stored. The page holds it, ready to be sent again.
pub fn render(site: Site<'_>, title: &'static str, advice: &'static str, unsaved: Option<Fields>) -> String {
    let resend = unsaved.map(|fields| {
        let typed = fields.get("text").map(str::to_owned).map(|text| view! { <pre tabindex="0"><code>{text}</code></pre> });
        let hidden = fields.0.into_iter().map(|(name, value)| view! { <Hidden name value /> }).collect_view();
        view! { <form method="post" action="/answers"><p>"Your answer is kept on this page."</p>{typed}{hidden}<button class="primary">"Send it again"</button></form> }
    });
    let content = view! { <h1>{title}</h1><p class="lead" id="sw-advice">{advice}</p>{resend}<p><a href="/">"Go to the home page"</a></p> };
    Frame { title, ..Frame::default() }.render(site, content.into_any())
}
