//! Signing up and in, and a learner's own account.

pub mod entry;
pub mod settings;

use leptos::prelude::*;

use crate::Site;

const NEW_PASSWORD: &str = "New password, of 8 characters or more";

pub(super) fn guest_note(site: Site<'_>) -> AnyView {
    let note = || {
        view! {
            <p class="aside" id="sw-guest">
                "You need no account, but as a guest your progress is tied to this browser, and clearing its cookies loses it. "
                <a href="/sign-up">"Sign up"</a>" to keep it on any device."
            </p>
        }
    };
    site.visitor.name.is_none().then(note).into_any()
}
