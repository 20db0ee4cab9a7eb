//! The ways in. Each form carries `next`, the address to go on to.

use leptos::prelude::*;

use super::NEW_PASSWORD;
use crate::forms::Action;
use crate::frame::Frame;
use crate::parts::counted;
use crate::{Filled, Role, Site};

fn onward(address: &str, form: &Filled) -> String {
    form.fields.get("next").map_or(address.to_owned(), |next| format!("{address}?next={}", course::encode_path(next)))
}

pub fn sign_in(site: Site<'_>, form: &Filled) -> String {
    let fields = [
        form.hidden("next"),
        form.input("Name", "name", "text", "username"),
        form.input("Password", "password", "password", "current-password"),
    ];
    let sign_up = onward("/sign-up", form);
    let content = view! {
        <h1>"Sign in"</h1>
        <form method="post" action="/sign-in" class="narrow">{fields}<button class="primary">"Sign in"</button></form>
        <p>"No account yet? "<a href=sign_up>"Sign up"</a>"."</p>
        <p class="aside">"Forgotten your password? Ask this site's admin for a link to set a new one."</p>
    };
    Frame::new("Sign in", "/sign-in").render(site, content.into_any())
}

/// `role` is what the account will be, or the reason that there can be none.
pub fn sign_up(site: Site<'_>, form: &Filled, role: Result<Role, &'static str>) -> String {
    let body = match role {
        Err(reason) => view! { <p class="lead">{reason}</p> }.into_any(),
        Ok(role) => {
            let lead = match role {
                Role::Learner => {
                    "An account keeps your progress on any device. What you have done in this browser comes with you."
                        .to_owned()
                }
                role => format!("This link makes one {} account, and works once.", role.name()),
            };
            let fields = [
                form.hidden("next"),
                form.hidden("invitation"),
                form.input("Name", "name", "text", "username"),
                form.input(NEW_PASSWORD, "password", "password", "new-password"),
            ];
            view! { <p class="lead">{lead}</p><form method="post" action="/sign-up" class="narrow">{fields}<button class="primary">"Sign up"</button></form> }.into_any()
        }
    };
    let sign_in = form
        .fields
        .get("invitation")
        .map_or(onward("/sign-in", form), |token| format!("/sign-in?next=/invitations/{}", course::encode_path(token)));
    let content = view! { <h1>"Sign up"</h1>{body}<p>"Have an account? "<a href=sign_in>"Sign in"</a>"."</p> };
    Frame::new("Sign up", "").render(site, content.into_any())
}

/// An invitation, opened by someone who has an account.
pub fn accept(site: Site<'_>, address: String, role: Role) -> String {
    let body = if role > site.visitor.role {
        view! { <p class="lead">{format!("This link gives your account the role {}, and works once.", role.name())}</p><Action address label="Accept" is_primary=true /> }.into_any()
    } else {
        view! { <p class="lead">"Your account has all that this link gives. It is still unused, so you can pass it on."</p> }.into_any()
    };
    Frame::new("Invitation", "").render(site, view! { <h1>"Invitation"</h1>{body} }.into_any())
}

pub fn merge(site: Site<'_>, answers: usize, next: String) -> String {
    let lead =
        format!("Someone worked in this browser as a guest, and gave {}. Was it you?", counted(answers, "answer"));
    let fields = vec![("next", next.clone())];
    let content = view! {
        <h1>"Add this browser's progress?"</h1>
        <p class="lead">{lead}</p>
        <div class="actions"><Action address="/account/merge" label="Yes, add it to my account" fields is_primary=true /><a class="button" href=next>"No, leave it"</a></div>
        <p class="aside">"If you leave it, it is here again when you sign out."</p>
    };
    Frame::new("Add this browser's progress?", "/account").render(site, content.into_any())
}

pub fn new_password(site: Site<'_>, address: String, name: &str, form: &Filled) -> String {
    let (lead, field) = (
        format!("For the account {name}. This signs it out everywhere else."),
        form.input(NEW_PASSWORD, "password", "password", "new-password"),
    );
    let content = view! {
        <h1>"Set a new password"</h1>
        <p class="lead">{lead}</p>
        <form method="post" action=address class="narrow">{field}<button class="primary">"Set the password"</button></form>
    };
    Frame::new("Set a new password", "").render(site, content.into_any())
}
