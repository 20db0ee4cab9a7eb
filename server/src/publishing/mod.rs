//! Writing the course in the browser. Every instructor may edit every page, and each save is kept.

pub mod editor;
pub mod exchange;
pub mod history;
pub mod list;
mod store;
pub mod upload;

use std::sync::Arc;

use app::Role;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use course::question::content_id;
use uuid::Uuid;

use crate::web::{Failure, Shared, Visit};

/// An instructor, with a course that has all that any server has published.
pub struct Author {
    visit: Visit,
    id: Uuid,
}

impl FromRequestParts<Arc<Shared>> for Author {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let visit = Visit::from_request_parts(parts, shared).await?;
        let mut author = Self { id: visit.require(Role::Instructor)?, visit };
        author.catch_up().await?;
        Ok(author)
    }
}

impl Author {
    async fn catch_up(&mut self) -> Result<(), Failure> {
        let library = &self.visit.caller.shared.library;
        library.catch_up().await?;
        self.visit.course = library.course();
        Ok(())
    }

    /// The page at `path` as the built-in course or the folder has it.
    fn file_text(&self, path: &str) -> Option<&str> {
        self.visit.course.page_of_file(path)?.origin.file_text()
    }

    /// It changes when that file does.
    fn file_stamp(&self, path: &str) -> Uuid {
        content_id(&self.file_text(path))
    }
}
