//! Forms that keep what was typed and say what to mend.

use course::Html;
use course::question::Fields;
use leptos::prelude::*;

use crate::parts::{Notice, hidden};

/// A form as it was sent, or blank.
#[derive(Default)]
pub struct Filled {
    pub fields: Fields,
    pub mend: Option<Mend>,
}

#[derive(Debug)]
pub struct Mend {
    pub field: &'static str,
    pub message: String,
}

impl Mend {
    pub fn new(field: &'static str, message: impl Into<String>) -> Self {
        Self { field, message: message.into() }
    }
}

impl Filled {
    pub fn with(pairs: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        Self { fields: Fields(pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()), mend: None }
    }

    fn message(&self, name: &str) -> Option<String> {
        self.mend.as_ref().filter(|mend| mend.field == name).map(|mend| mend.message.clone())
    }

    pub(crate) fn notice(&self, name: &str) -> AnyView {
        self.message(name).map(|text| view! { <Notice text /> }).into_any()
    }

    fn field(&self, label: &'static str, name: &str, control: AnyView) -> AnyView {
        let notice = self.notice(name);
        view! { <label class="field"><span>{label}</span>{control}</label>{notice} }.into_any()
    }

    /// `kind` is the input's type. A password is never sent back.
    pub(crate) fn input(
        &self,
        label: &'static str,
        name: &'static str,
        kind: &'static str,
        autocomplete: &'static str,
    ) -> AnyView {
        let value = (kind != "password").then(|| self.fields.text(name).to_owned());
        let is_at_fault = self.message(name).is_some();
        let input = view! {
            <input type=kind name=name value=value autocomplete=autocomplete autocapitalize="off" spellcheck="false"
                aria-invalid=is_at_fault.then_some("true") autofocus=is_at_fault />
        };
        self.field(label, name, input.into_any())
    }

    pub(crate) fn paragraph(&self, label: &'static str, name: &'static str) -> AnyView {
        let text = Html::for_textarea(self.fields.text(name)).shared();
        self.field(
            label,
            name,
            view! { <textarea class="words" name=name rows="5" inner_html=text></textarea> }.into_any(),
        )
    }

    /// Each option is a value and its text.
    pub(crate) fn options(&self, name: &str, options: impl IntoIterator<Item = (String, String)>) -> AnyView {
        let option = |(value, text): (String, String)| {
            let is_chosen = self.fields.get(name) == Some(&value);
            view! { <option value=value selected=is_chosen>{text}</option> }
        };
        options.into_iter().map(option).collect_view().into_any()
    }

    pub(crate) fn select(&self, label: &'static str, name: &'static str, options: AnyView) -> AnyView {
        self.field(label, name, view! { <select name=name>{options}</select> }.into_any())
    }

    pub(crate) fn choice(&self, label: &'static str, name: &'static str, options: &[(&str, &str)]) -> AnyView {
        let options = options.iter().map(|&(value, text)| (value.to_owned(), text.to_owned()));
        self.select(label, name, self.options(name, options))
    }

    pub(crate) fn checkbox(&self, name: &'static str, value: String, text: String) -> AnyView {
        let is_ticked = self.fields.all(name).any(|own| own == value);
        view! { <label class="toggle"><input type="checkbox" name=name value=value checked=is_ticked />{text}</label> }
            .into_any()
    }

    pub(crate) fn hidden(&self, name: &'static str) -> AnyView {
        hidden(self.fields.get(name).map(|value| (name, value)))
    }
}

/// A form that is one button.
#[component]
pub fn Action(
    #[prop(into)] address: String,
    #[prop(into)] label: String,
    #[prop(optional)] fields: Vec<(&'static str, String)>,
    #[prop(optional)] is_primary: bool,
) -> AnyView {
    let hidden = hidden(fields);
    view! { <form method="post" action=address class="action">{hidden}<button class=is_primary.then_some("primary")>{label}</button></form> }.into_any()
}

/// An address to pass on.
#[component]
pub fn Shareable(label: &'static str, address: String) -> AnyView {
    view! { <label class="field"><span>{label}</span><input type="text" class="shareable" readonly value=address /></label> }.into_any()
}
