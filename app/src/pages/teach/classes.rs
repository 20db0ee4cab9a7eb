//! An instructor's classes.

use leptos::prelude::*;
use uuid::Uuid;

use crate::parts::{Table, counted, link};
use crate::{Filled, Site};

pub struct Listed {
    pub id: Uuid,
    pub name: String,
    pub instructor: Option<String>,
    pub learners: i64,
}

pub fn render(site: Site<'_>, classes: &[Listed], open_reports: usize, form: &Filled) -> String {
    let row = |class: &Listed| {
        let instructor = class.instructor.clone().unwrap_or_else(|| "Nobody".to_owned());
        vec![
            link(format!("/teach/classes/{}", class.id), class.name.clone()),
            class.learners.into_any(),
            instructor.into_any(),
        ]
    };
    let rows: Vec<_> = classes.iter().map(row).collect();
    let list = if rows.is_empty() {
        view! { <p class="lead">"Make a class to get a link that learners join by. You then see what they get wrong, and can set them work. To add a chapter, go to "<a href="/teach/pages">"Pages"</a>"."</p> }.into_any()
    } else {
        view! { <Table label="Classes" headings=vec!["Class", "Learners", "Instructor"] rows /> }.into_any()
    };
    let reports = (open_reports > 0).then(|| view! { <p class="notice"><a href="/teach/questions">{format!("{} from learners to look at", counted(open_reports, "problem report"))}</a></p> });
    let name = form.input("Name of the class", "name", "text", "off");
    let content = view! {
        {reports}
        {list}
        <h2>"New class"</h2>
        <form method="post" action="/teach/classes" class="narrow">{name}<button class="primary">"Make the class"</button></form>
    };
    super::page(site, "/teach", "Classes", content.into_any())
}
