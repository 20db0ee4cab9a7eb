//! The course that is being served, and keeping it in step with the content folder.

pub mod files;
pub mod store;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use arc_swap::ArcSwap;
use course::load::{File, Loaded, load};
use course::{Course, Problem};
use sqlx::PgPool;
use tokio::task::block_in_place;

/// The folder is polled, since change events do not cross every kind of mount.
const POLL: Duration = Duration::from_millis(150);

pub struct Library {
    pool: PgPool,
    built_in: Vec<File>,
    folder: Option<PathBuf>,
    course: ArcSwap<Course>,
    /// The folder as it was when the course was first loaded.
    first_listing: Vec<files::Stamp>,
}

impl Library {
    pub async fn open(pool: PgPool, folder: Option<PathBuf>, has_built_in: bool) -> Result<Self> {
        let first_listing = folder.as_deref().map(files::list_folder).transpose()?.unwrap_or_default();
        let built_in = if has_built_in { files::built_in() } else { Vec::new() };
        let library = Self { pool, built_in, folder, course: ArcSwap::default(), first_listing };
        library.reload().await?;
        Ok(library)
    }

    pub fn course(&self) -> Arc<Course> {
        self.course.load_full()
    }

    /// Never returns. A reload that fails, as when the database is away, is tried again.
    pub async fn watch(&self) {
        let Some(folder) = &self.folder else { return std::future::pending().await };
        let (mut loaded, mut seen, mut is_failing) = (self.first_listing.clone(), Vec::new(), false);
        loop {
            tokio::time::sleep(POLL).await;
            let Ok(listing) = block_in_place(|| files::list_folder(folder)) else { continue };
            // A file that is still being written differs from one look to the next.
            if listing != loaded && listing == seen {
                match self.reload().await {
                    Ok(()) => (loaded, is_failing) = (listing.clone(), false),
                    Err(error) if !std::mem::replace(&mut is_failing, true) => {
                        tracing::error!("cannot reload the course: {error:#}")
                    }
                    Err(_) => {}
                }
            }
            seen = listing;
        }
    }

    /// The questions are stored before they are served, so every answer has a version to refer to.
    async fn reload(&self) -> Result<()> {
        let folder = self.folder.as_ref().map_or(String::new(), |folder| folder.display().to_string());
        let remembered = store::recall(&self.pool, &folder).await?;
        let Loaded { course, problems, memory, .. } = block_in_place(|| -> Result<Loaded> {
            let added = self.folder.as_deref().map(files::read_folder).transpose()?.unwrap_or_default();
            Ok(load(&[&self.built_in, &added], remembered.clone()))
        })?;
        let items = store::save(&self.pool, &course, &folder, &remembered, &memory).await?;
 self.course.store(Arc::new(course.with_items(items)));

        // An instructor who replaces a built-in page cannot mend the other built-in pages' links to it.
        let is_theirs = |problem: &&Problem| {
            memory.last_good.contains_key(&problem.file)
                || self.built_in.iter().all(|file| file.path != problem.file)
                || problem.severity == course::Severity::Error
        };
        for Problem { file, line, severity, message, fix, .. } in problems.iter().filter(is_theirs) {
            tracing::warn!("{severity:?} in {file}:{line}: {message} {fix}");
        }
        Ok(())
    }
}
