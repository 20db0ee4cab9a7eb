//! Importing a question bank, and downloading the course, its questions and its flashcards.

use std::io::{Cursor, Write};

use app::pages::teach::editor::Remark;
use app::pages::teach::exchange as pages;
use axum::extract::Multipart;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use course::exchange::{self, Imported};
use course::{Course, PageKind};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::Author;
use super::editor::Edit;
use super::upload::{NOT_UTF_8, Sent};
use crate::web::{Failure, Reply, download};

const TEXT: &str = "text/plain; charset=utf-8";

pub async fn page(author: Author) -> Reply {
    author.visit.page(|site| pages::render(site, None, &[]))
}

/// The questions open in the editor as a new page, with what was left out listed above them.
pub async fn import(author: Author, form: Multipart) -> Reply {
    let refuse = |reason: &str, problems: &[course::Problem]| {
        Ok((StatusCode::UNPROCESSABLE_ENTITY, author.visit.page(|site| pages::render(site, Some(reason), problems))?)
            .into_response())
    };
    let Some((name, bytes)) = Sent::read(form).await?.files.pop() else { return refuse("Choose a file first.", &[]) };
    let convert = move || str::from_utf8(&bytes).map(|text| exchange::import(&name, text));
    match author.visit.caller.shared.model.run(convert).await? {
        Err(_) => refuse(NOT_UTF_8, &[]),
        Ok(Imported { converted: 0, problems, .. }) => refuse("Nothing could be imported.", &problems),
        Ok(Imported { markdown, converted, problems }) => {
            Edit::new_page(PageKind::Questions, markdown)
                .show(&author, Remark::Imported(converted, problems), None)
                .await
        }
    }
}

async fn made<T: Send + 'static>(author: Author, make: fn(&Course) -> T) -> Result<T, Failure> {
    let course = author.visit.course;
    author.visit.caller.shared.model.run(move || make(&course)).await
}

fn zipped(course: &Course) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in course::load::export(course) {
        zip.start_file(file.path, SimpleFileOptions::default())?;
        zip.write_all(&file.bytes.unwrap_or_default())?;
    }
    Ok(zip.finish()?.into_inner())
}

pub async fn course(author: Author) -> Reply {
    download("course.zip", "application/zip", made(author, zipped).await?.map_err(|_| Failure::Internal)?)
}

pub async fn gift(author: Author) -> Reply {
    download("questions.gift", TEXT, made(author, exchange::gift).await?)
}

pub async fn anki(author: Author) -> Reply {
    download("flashcards.txt", TEXT, made(author, exchange::anki).await?)
}
