//! A learner's own account.

use leptos::prelude::*;
use uuid::Uuid;

use super::NEW_PASSWORD;
use crate::forms::Action;
use crate::frame::Frame;
use crate::parts::{link, listing};
use crate::{Filled, Site};

pub struct Membership {
    pub id: Uuid,
    pub name: String,
}

pub fn render(site: Site<'_>, classes: &[Membership], has_guest: bool, form: &Filled) -> String {
    let lead = format!(
        "Signed in as {}, with the role {}.",
        site.visitor.name.as_deref().unwrap_or_default(),
        site.visitor.role.name()
    );
    let class = |class: &Membership| vec![link(format!("/classes/{}", class.id), class.name.clone())];
    let classes = listing("Your classes", &["Class"], classes.iter().map(class).collect());
    let changed = form.fields.get("changed").map(|_| view! { <p class="notice" role="status">"Your password is changed, and your other devices are signed out."</p> });
    let password = [
        form.input("Current password", "current_password", "password", "current-password"),
        form.input(NEW_PASSWORD, "password", "password", "new-password"),
    ];
    let confirmation = form.input("Your password", "confirming_password", "password", "off");
    let content = view! {
        <h1>"Account"</h1>
        <p class="lead">{lead}</p>
        {changed}
        <div class="actions"><Action address="/sign-out" label="Sign out" is_primary=true /><Action address="/sign-out" label="Sign out everywhere" fields=vec![("everywhere", "yes".to_owned())] /></div>
        {has_guest.then(|| view! { <p>"This browser also has a guest's progress. "<a href="/account/merge">"Add it to your account"</a>"."</p> })}
        {classes}
        <h2>"Change your password"</h2>
        <form method="post" action="/account/password" class="narrow">{password}<button>"Change the password"</button></form>
        <h2>"Your data"</h2>
        <p><a href="/account/data.json" download="">"Download everything that is stored about you"</a>", as JSON."</p>
        <h2>"Delete your account"</h2>
        <p>"This removes your answers, results and reports, and takes you out of your classes. It cannot be undone."</p>
        <form method="post" action="/account/delete" class="narrow">{confirmation}<button class="danger">"Delete my account"</button></form>
    };
    Frame::new("Account", "/account").render(site, content.into_any())
}
