//! Error pages. Each says what happened and what to do next.

use course::question::Fields;
use leptos::prelude::*;

use crate::Site;
use crate::frame::Frame;
use crate::parts::hidden;

/// A form that was not stored. The page holds it, ready to be sent again.
pub struct Unsaved {
    pub address: String,
    pub fields: Fields,
}

pub fn render(
    site: Site<'_>,
    title: &'static str,
    advice: &'static str,
    unsaved: Option<Unsaved>,
    sign_in: Option<String>,
) -> String {
    // Signing in must not cost the page that holds the form.
    let target = unsaved.is_some().then_some("_blank");
    let sign_in =
        sign_in.map(|address| view! { <p><a class="button primary" href=address target=target>"Sign in"</a></p> });
    let resend = unsaved.map(|Unsaved { address, fields }| {
        let typed = fields.get("text").map(str::to_owned).map(|text| view! { <pre tabindex="0"><code>{text}</code></pre> });
        let hidden = hidden(fields.0);
        view! { <form method="post" action=address><p>"What you entered is kept on this page."</p>{typed}{hidden}<button class="primary">"Send it again"</button></form> }
    });
    let content = view! { <h1>{title}</h1><p class="lead" id="sw-advice">{advice}</p>{sign_in}{resend}<p><a href="/">"Go to the home page"</a></p> };
    Frame::new(title, "").render(site, content.into_any())
}
