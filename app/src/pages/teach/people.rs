//! Accounts, invitations and who may sign up. For admins.

use leptos::prelude::*;
use serde::Deserialize;
use uuid::Uuid;

use crate::forms::{Action, Shareable};
use crate::parts::{Table, pager};
use crate::{Filled, Role, Site};

#[derive(Deserialize)]
pub struct Person {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
}

/// `form` has `sign_up`, and the search in `q`.
pub fn render(site: Site<'_>, people: &[Person], number: usize, has_more: bool, form: &Filled) -> String {
    let roles =
        |form: &Filled| form.options("role", Role::ALL.map(|role| (role.name().to_owned(), role.name().to_owned())));
    let row = |Person { id, name, role }: &Person| {
        let (options, label) = (roles(&Filled::with([("role", role.name().to_owned())])), format!("Role of {name}"));
        vec![
            name.clone().into_any(),
            view! { <form method="post" action=format!("/teach/people/{id}/role") class="actions"><select name="role" aria-label=label>{options}</select><button>"Set"</button></form> }.into_any(),
            view! { <Action address=format!("/teach/people/{id}/password-link") label="Make a link" /> }.into_any(),
        ]
    };
    let rows = people.iter().map(row).collect();
    let sign_up = form.choice(
        "Who may sign up",
        "sign_up",
        &[
            ("open", "Anyone"),
            ("invitation", "Those with an invitation or a class's join link"),
            ("closed", "Nobody, unless invited to teach"),
        ],
    );
    let (role, search, refusal) = (
        form.select("Role", "role", roles(form)),
        form.input("Name contains", "q", "text", "off"),
        form.notice("person"),
    );
    let more =
        pager(&format!("/teach/people?q={}&page=", course::encode_path(form.fields.text("q"))), number, has_more);
    let content = view! {
        {refusal}
        <form method="post" action="/teach/sign-up" class="fields">{sign_up}<button>"Save"</button></form>
        <h2>"Invite someone"</h2>
        <form method="post" action="/teach/invitations" class="fields">{role}<button>"Make an invitation"</button></form>
        <h2>"Accounts"</h2>
        <form action="/teach/people" class="fields">{search}<button>"Find"</button></form>
        <Table label="Accounts" headings=vec!["Name", "Role", "Forgotten password"] rows />
        {more}
    };
    super::page(site, "/teach/people", "People", view! { <div class="measure">{content}</div> }.into_any())
}

/// A one-time link, which is shown only now.
pub fn link(site: Site<'_>, title: &str, address: String, days: i32) -> String {
    let note = format!(
        "It works once, for {}. Copy it now: it is not shown again.",
        crate::parts::counted(days as usize, "day")
    );
    super::page(
        site,
        "/teach/people",
        title,
        view! { <p class="lead">{note}</p><Shareable label="The link" address /> }.into_any(),
    )
}
