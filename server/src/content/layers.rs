//! The three layers of a course: what is built in, a folder, and what is published in the browser.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::BoolishValueParser;
use course::load::{File, Loaded, Memory, load};
use sqlx::PgPool;
use tokio::task::block_in_place;

use super::files;

#[derive(Args, Default, PartialEq, Eq)]
pub struct Layers {
    /// A folder of markdown to add to the course. The server reloads it when it changes
    #[arg(long, value_name = "DIR", env = "STREAMWISE_CONTENT")]
    pub(super) content: Option<PathBuf>,
    /// Leave out the built-in course
    #[arg(long, env = "STREAMWISE_NO_BUILTIN", value_parser = BoolishValueParser::new())]
    no_builtin: bool,
}

impl Layers {
    pub fn checked(self) -> Result<Self> {
        let absolute = |folder: PathBuf| {
            let path = folder.read_dir().and_then(|_| std::path::absolute(&folder));
            path.with_context(|| format!("cannot read the content folder {}", folder.display()))
        };
        Ok(Self { content: self.content.map(absolute).transpose()?, ..self })
    }

    pub async fn last_served(pool: &PgPool) -> Result<Self> {
        let row = sqlx::query!("SELECT content_folder, has_built_in FROM installation").fetch_one(pool).await?;
        Ok(Self { content: row.content_folder.map(PathBuf::from), no_builtin: !row.has_built_in })
    }

    pub(super) async fn record_as_served(&self, pool: &PgPool) -> Result<()> {
        let (folder, has_built_in) = (self.folder_name(), !self.no_builtin);
        let update = sqlx::query!(
            "UPDATE installation SET content_folder = nullif($1, ''), has_built_in = $2",
            folder,
            has_built_in
        );
        Ok(update.execute(pool).await.map(drop)?)
    }

    /// What the folder's last good sources are kept under.
    pub fn folder_name(&self) -> String {
        self.content.as_ref().map_or(String::new(), |folder| folder.display().to_string())
    }

    /// It stores nothing.
    pub async fn load(&self, pool: &PgPool, memory: Memory) -> Result<Loaded> {
        let rows = sqlx::query!(
            r#"SELECT path AS "path!", convert_to(source, 'UTF8') AS "bytes!" FROM live_revisions
               UNION ALL SELECT path, bytes FROM published_images ORDER BY 1"#
        );
        let rows = rows.fetch_all(pool).await?.into_iter();
        let published: Vec<_> = rows.map(|row| File { path: row.path, bytes: Ok(row.bytes.into()) }).collect();
        block_in_place(|| {
            let built_in = if self.no_builtin { Vec::new() } else { files::built_in() };
            let folder = self.content.as_deref().map(files::read_folder).transpose()?.unwrap_or_default();
            Ok(load(&[&built_in, &folder, &published], memory))
        })
    }
}
