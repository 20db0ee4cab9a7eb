//! The course that is being served, and keeping it in step with the folder and with what any server publishes.

pub mod files;
mod layers;
pub mod store;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use arc_swap::ArcSwap;
use course::load::Loaded;
use course::{Course, Problem, Severity};
use sqlx::PgPool;
use tokio::sync::Mutex;
use tokio::task::block_in_place;

pub use layers::Layers;

/// The folder is polled, since change events do not cross every kind of mount.
const POLL: Duration = Duration::from_millis(150);

pub struct Library {
    pool: PgPool,
    layers: Layers,
    course: ArcSwap<Course>,
    /// The edition of the published pages that the course has. Whoever reloads holds this.
    edition: Mutex<i64>,
    /// The folder as it was when the course was first loaded.
    first_listing: Vec<files::Stamp>,
}

impl Library {
    pub async fn open(pool: PgPool, layers: Layers) -> Result<Self> {
        let first_listing = layers.content.as_deref().map(files::list_folder).transpose()?.unwrap_or_default();
        layers.record_as_served(&pool).await?;
        let library = Self { pool, layers, course: ArcSwap::default(), edition: Mutex::default(), first_listing };
        library.reload(&mut *library.edition.lock().await).await?;
        Ok(library)
    }

    pub fn course(&self) -> Arc<Course> {
        self.course.load_full()
    }

    /// Afterwards, the course has all that was published before the call.
    pub async fn catch_up(&self) -> Result<()> {
        let stored = self.stored_edition().await?;
        let mut edition = self.edition.lock().await;
        if *edition < stored { self.reload(&mut edition).await } else { Ok(()) }
    }

    /// Never returns. A reload that fails, as when the database is away, is tried again.
    pub async fn watch(&self) {
        let (mut loaded, mut seen, mut is_failing) = (self.first_listing.clone(), Vec::new(), false);
        loop {
            tokio::time::sleep(POLL).await;
            let listing =
                self.layers.content.as_ref().and_then(|folder| block_in_place(|| files::list_folder(folder)).ok());
            let listing = listing.unwrap_or_else(|| loaded.clone());
            // A file that is still being written differs from one look to the next.
            let result = if listing != loaded && listing == seen {
                self.reload(&mut *self.edition.lock().await).await.map(|()| loaded.clone_from(&listing))
            } else {
                self.catch_up().await
            };
            if let (Err(error), false) = (&result, is_failing) {
                tracing::error!("cannot reload the course: {error:#}");
            }
            (seen, is_failing) = (listing, result.is_err());
        }
    }

    async fn stored_edition(&self) -> sqlx::Result<i64> {
        sqlx::query_scalar!("SELECT edition FROM installation").fetch_one(&self.pool).await
    }

    /// The questions are stored before they are served, so every answer has a version to refer to.
    async fn reload(&self, edition: &mut i64) -> Result<()> {
        let (stored, folder) = (self.stored_edition().await?, self.layers.folder_name());
        let remembered = store::recall(&self.pool, &folder).await?;
        let Loaded { course, problems, memory, .. } = self.layers.load(&self.pool, remembered.clone()).await?;
        let items = store::save(&self.pool, &course, &folder, &remembered, &memory).await?;

        // An instructor who replaces a built-in page cannot mend the other built-in pages' links to it.
        let is_theirs = |problem: &&Problem| {
            problem.severity == Severity::Error
                || course.page_of_file(&problem.file).is_none_or(|page| !page.origin.is_built_in())
        };
        for Problem { file, line, severity, message, fix, .. } in problems.iter().filter(is_theirs) {
            tracing::warn!("{severity:?} in {file}:{line}: {message} {fix}");
        }
        self.course.store(Arc::new(course.with_items(items)));
        *edition = stored;
        Ok(())
    }
}
