//! Uploading markdown, which becomes drafts, and images, which are served at once.

use app::pages::teach::history::State;
use app::pages::teach::pages::Upload;
use axum::Form;
use axum::body::Bytes;
use axum::extract::Multipart;
use axum::extract::multipart::MultipartError;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use course::PageKind;
use course::load::{LARGEST_IMAGE, LARGEST_PAGE, image_path, is_markdown, normalise, page_path};
use course::question::Fields;

use super::store::{self, Save};
use super::{Author, list};
use crate::web::{Failure, Reply, redirect};

const MOST_FILES: usize = 50;
/// Every server holds them in memory.
const ROOM_FOR_IMAGES: i64 = 50 << 20;
pub(super) const NOT_UTF_8: &str = "It is not UTF-8. Save it again with that encoding.";

#[derive(Default)]
pub(super) struct Sent {
    pub files: Vec<(String, Bytes)>,
    fields: Fields,
}

impl Sent {
    pub(super) async fn read(mut form: Multipart) -> Result<Self, Failure> {
        let failed = |error: MultipartError| {
            if error.status() == StatusCode::PAYLOAD_TOO_LARGE { Failure::TooLarge } else { Failure::BadRequest }
        };
        let mut sent = Self::default();
        while let Some(part) = form.next_field().await.map_err(failed)? {
            match (part.file_name().map(str::to_owned), part.name().unwrap_or_default().to_owned()) {
                (Some(name), _) if name.is_empty() => {}
                (Some(name), _) => sent.files.push((name, part.bytes().await.map_err(failed)?)),
                (None, name) => sent.fields.0.push((name, part.text().await.map_err(failed)?)),
            }
            if sent.files.len().max(sent.fields.0.len()) > MOST_FILES {
                return Err(Failure::TooLarge);
            }
        }
        Ok(sent)
    }
}

pub async fn files(mut author: Author, form: Multipart) -> Reply {
    let Sent { files, fields } = Sent::read(form).await?;
    let kind = PageKind::from_folder(fields.text("kind")).unwrap_or(PageKind::Chapter);
    let mut uploads = Vec::new();
    for (name, bytes) in files {
        let outcome = match image_path(&name) {
            Some(path) => add_image(&author, path, &bytes, fields.get("replace").is_some()).await?,
            None if is_markdown(&name) => add_draft(&author, kind, &name, &bytes).await?,
            None => Err("It is neither markdown (.md) nor an image (.png, .jpg, .svg, .gif, .webp, .avif)."),
        };
        uploads.push(Upload { name, outcome });
    }
    if uploads.is_empty() {
        uploads.push(Upload { name: String::new(), outcome: Err("Choose a file first.") });
    }
    author.catch_up().await?;
    let status = if uploads.iter().all(|upload| upload.outcome.is_ok()) {
        StatusCode::OK
    } else {
        StatusCode::UNPROCESSABLE_ENTITY
    };
    Ok((status, list::show(&author, &uploads).await?).into_response())
}

/// The path that the file got, or why it was left out.
type Outcome = Result<String, &'static str>;

/// A file with the id of a page that exists becomes that page's next draft.
async fn add_draft(author: &Author, kind: PageKind, name: &str, bytes: &[u8]) -> Result<Outcome, Failure> {
    let text = match str::from_utf8(bytes) {
        _ if bytes.len() > LARGEST_PAGE => return Ok(Err("It is over the limit of 1 MiB for a page.")),
        Ok(text) => normalise(text),
        Err(_) => return Ok(Err(NOT_UTF_8)),
    };
    let Some(path) = page_path(kind, name, &text) else {
        return Ok(Err("Give it a name with a letter in it, other than README."));
    };
    let path = author.visit.course.page_with_id_of(&path, &text).map_or(path, |page| page.file.clone());
    let (base, beneath) = store::starting_point(author, &path).await?;
    let is_saved = store::save(author, Save { path: &path, base, state: State::Draft, text: &text, beneath }).await?;
    Ok(if is_saved { Ok(path) } else { Err("Someone saved this page at the same moment. Upload it again.") })
}

async fn add_image(author: &Author, path: String, bytes: &[u8], may_replace: bool) -> Result<Outcome, Failure> {
    if bytes.len() > LARGEST_IMAGE {
        return Ok(Err("It is over the limit of 5 MiB for an image."));
    }
    if !may_replace && author.visit.course.image(&path).is_some_and(|image| *image.bytes != *bytes) {
        return Ok(Err("Another image has this name. Rename it, or tick the box to replace that one."));
    }
    let stored = sqlx::query!(
        "WITH stored AS (
             INSERT INTO published_images AS image SELECT $1, $2
             WHERE (SELECT coalesce(sum(length(bytes)), 0) FROM published_images WHERE path <> $1) + length($2::bytea) <= $3
             ON CONFLICT (path) DO UPDATE SET bytes = $2 WHERE $4 OR image.bytes = $2 RETURNING path
         )
         UPDATE installation SET edition = edition + 1 FROM stored",
        path,
        bytes,
        ROOM_FOR_IMAGES,
        may_replace,
    );
    let is_stored = stored.execute(author.visit.pool()).await?.rows_affected() == 1;
    Ok(if is_stored {
        Ok(path)
    } else {
        Err("Its name was just taken, or the uploaded images would be over their limit of 50 MiB.")
    })
}

pub async fn delete_image(mut author: Author, Form(fields): Form<Fields>) -> Reply {
    sqlx::query!(
        "WITH deleted AS (DELETE FROM published_images WHERE path = $1 RETURNING path) UPDATE installation SET edition = edition + 1 FROM deleted",
        fields.text("path"),
    )
    .execute(author.visit.pool())
    .await?;
    author.catch_up().await?;
    redirect("/teach/pages")
}
