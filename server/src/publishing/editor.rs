//! The editor: previewing, saving a draft, publishing and unpublishing. Whatever goes wrong, the text comes back.

use app::pages::teach::editor::{self, Editor, Remark};
use app::pages::teach::history::State;
use app::{Filled, Mend};
use axum::Form;
use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse};
use course::PageKind;
use course::load::{LARGEST_PAGE, Preview, as_copy, normalise, page_path, preview};
use course::question::Fields;
use uuid::Uuid;

use super::Author;
use super::history::differences;
use super::store::{self, Save};
use crate::web::{Failure, Reply, redirect, wants_swap};

const TEMPLATES: [&str; 3] = [
    include_str!("../../templates/chapters.md"),
    include_str!("../../templates/pitfalls.md"),
    include_str!("../../templates/questions.md"),
];
const TAKEN: &str = "There is a page with this name. Give this one another name, or edit that one.";

/// What the editor's form holds.
pub(super) struct Edit {
    /// `None` until the first save.
    path: Option<String>,
    kind: PageKind,
    name: String,
    text: String,
    base: i32,
    /// The stamp of the file underneath that the author has seen.
    beneath: Uuid,
}

impl Edit {
    pub(super) fn new_page(kind: PageKind, text: String) -> Self {
        Self { path: None, kind, name: String::new(), text, base: 0, beneath: Uuid::nil() }
    }

    fn read(fields: &Fields) -> Option<Self> {
        Some(Self {
            path: fields.get("path").map(str::to_owned),
            kind: PageKind::from_folder(fields.text("kind")).unwrap_or(PageKind::Chapter),
            name: fields.text("name").to_owned(),
            text: normalise(fields.get("text")?),
            base: fields.parsed("base").filter(|&base| base >= 0)?,
            beneath: fields.parsed("seen_beneath").or(fields.parsed("beneath"))?,
        })
    }

    fn target(&self) -> Option<String> {
        self.path.clone().or_else(|| page_path(self.kind, &self.name, &self.text))
    }

    async fn preview(&self, author: &Author) -> Result<Preview, Failure> {
        let path = self.target().unwrap_or_else(|| format!("{}/untitled.md", self.kind.folder()));
        let (course, text) = (author.visit.course.clone(), self.text.clone());
        author.visit.caller.shared.model.run(move || preview(&course, &path, &text)).await?.ok_or(Failure::BadRequest)
    }

    pub(super) async fn show(self, author: &Author, remark: Remark, mend: Option<Mend>) -> Reply {
        let (preview, path) = (self.preview(author).await?, self.path.as_deref());
        let latest = store::latest(author.visit.pool(), path.unwrap_or_default()).await?;
        let stamp = path
            .map(|path| (author.file_stamp(path), author.file_text(path)))
            .filter(|(stamp, _)| *stamp != self.beneath);
        let changed_file = stamp.map(|(stamp, file)| (stamp, file.map(|file| differences(&self.text, file))));
        let fields = [
            ("kind", self.kind.folder().to_owned()),
            ("name", self.name),
            ("text", self.text),
            ("base", self.base.to_string()),
            ("beneath", self.beneath.to_string()),
        ];
        let form =
            Filled { mend, ..Filled::with(fields.into_iter().chain(path.map(|path| ("path", path.to_owned())))) };
        author.visit.page(|site| editor::render(site, &Editor { form, preview, latest, changed_file, remark }))
    }
}

/// `?path=` is a page, at `&revision=` or its latest. `?copy=` and `?template=` start a new one.
pub async fn open(author: Author, Query(query): Query<Fields>) -> Reply {
    let Some(path) = query.get("path") else {
        let copied = query
            .get("copy")
            .map(|path| author.visit.course.page_of_file(path).ok_or(Failure::NotFound))
            .transpose()?;
        let kind = PageKind::from_folder(query.text("template")).unwrap_or(PageKind::Chapter);
        let edit = copied.map_or_else(
            || Edit::new_page(kind, TEMPLATES[kind as usize].to_owned()),
            |page| Edit { name: format!("{}-copy", page.id), ..Edit::new_page(page.kind, as_copy(&page.origin.text)) },
        );
        return edit.show(&author, Remark::None, None).await;
    };
    let (base, beneath) = store::starting_point(&author, path).await?;
    let number = query.parsed("revision").unwrap_or(base);
    let text = store::text(&author, path, number).await?.ok_or(Failure::NotFound)?;
    let remark = if number == base { Remark::None } else { Remark::Restoring(number) };
    let beneath = if number == 0 { author.file_stamp(path) } else { beneath };
    let kind = author.visit.course.page_of_file(path).map_or(PageKind::Chapter, |page| page.kind);
    Edit { path: Some(path.to_owned()), base, beneath, ..Edit::new_page(kind, text) }.show(&author, remark, None).await
}

pub async fn submit(mut author: Author, headers: HeaderMap, Form(fields): Form<Fields>) -> Reply {
    let mut edit = Edit::read(&fields).ok_or(Failure::BadRequest)?;
    // The form may name only a page that exists, so that no path comes from a browser.
    if let Some(path) = edit.path.as_deref().filter(|path| author.visit.course.page_of_file(path).is_none()) {
        let is_known = store::latest(author.visit.pool(), path).await?.is_some();
        edit = if is_known { edit } else { Edit::new_page(edit.kind, edit.text) };
    }
    let wanted = match fields.text("intent") {
        "draft" => State::Draft,
        "publish" => State::Published,
        "unpublish" => State::Unpublished,
        _ if wants_swap(&headers) => {
            return Ok(Html(editor::preview(author.visit.site(), &edit.preview(&author).await?)).into_response());
        }
        _ => return edit.show(&author, Remark::Unsaved, None).await,
    };
    let (status, remark, mend) = match save(&author, &mut edit, wanted).await? {
        Outcome::Saved => {
            author.catch_up().await?;
            return redirect(&editor::address(&edit.path.unwrap_or_default()));
        }
        Outcome::KeptAsDraft => (StatusCode::UNPROCESSABLE_ENTITY, Remark::KeptAsDraft, None),
        Outcome::Refused(mend) => (StatusCode::UNPROCESSABLE_ENTITY, Remark::Unsaved, Some(mend)),
        Outcome::Conflict(theirs) => (StatusCode::CONFLICT, Remark::Conflict(differences(&theirs, &edit.text)), None),
    };
    Ok((status, edit.show(&author, remark, mend).await?).into_response())
}

enum Outcome {
    Saved,
    KeptAsDraft,
    Refused(Mend),
    /// With the text that someone else saved.
    Conflict(String),
}

/// Brings `edit` up to the latest revision, so that the next save goes on top of it.
async fn save(author: &Author, edit: &mut Edit, wanted: State) -> Result<Outcome, Failure> {
    let refuse = |field: &'static str, message: &str| Ok(Outcome::Refused(Mend::new(field, message)));
    if edit.text.len() > LARGEST_PAGE {
        return refuse("text", "A page can have at most 1 MiB. Split this one.");
    }
    let Some(path) = edit.target() else {
        return refuse("name", "Give the page a name with a letter in it, other than README.");
    };
    let (is_new, course) = (edit.path.is_none(), &author.visit.course);
    // A second click finds the page that the first one published.
    let namesake = course.page_of_file(&path).or(course.page_with_id_of(&path, &edit.text));
    if is_new && namesake.is_some_and(|page| !page.origin.is_published() || page.origin.text != edit.text) {
        return refuse("name", TAKEN);
    }
    let state = if wanted == State::Published && !edit.preview(author).await?.can_be_published() {
        State::Draft
    } else {
        wanted
    };
    let (base, beneath) = if is_new { (0, author.file_stamp(&path)) } else { (edit.base, edit.beneath) };
    if store::save(author, Save { path: &path, base, state, text: &edit.text, beneath }).await? {
        tracing::info!(author = %author.id, path, ?state, "a page was saved");
        (edit.path, edit.base, edit.beneath) = (Some(path), base + 1, beneath);
        return Ok(if state == wanted { Outcome::Saved } else { Outcome::KeptAsDraft });
    }
    if is_new {
        return refuse("name", TAKEN);
    }
    edit.base = store::latest(author.visit.pool(), &path).await?.map_or(0, |latest| latest.number);
    Ok(Outcome::Conflict(store::text(author, &path, edit.base).await?.unwrap_or_default()))
}
