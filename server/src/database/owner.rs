//! Who a private Postgres runs as. It refuses to run as root, so root lends it to an unprivileged user.

use std::fs::{DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, chown, fchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use nix::unistd::{User, geteuid};

/// A user and group id, or `None` to stay who we are.
#[derive(Clone, Copy)]
pub struct Owner(Option<(u32, u32)>);

pub fn is_root() -> bool {
    geteuid().is_root()
}

impl Owner {
    /// A cluster that exists keeps its owner.
    pub fn of(cluster: &Path) -> Result<Self> {
        if !is_root() {
            return Ok(Self(None));
        }
        let existing =
            cluster.metadata().ok().map(|metadata| (metadata.uid(), metadata.gid())).filter(|(user, _)| *user != 0);
        let named = || {
            ["streamwise", "postgres", "nobody"]
                .into_iter()
                .find_map(|name| User::from_name(name).ok()?)
                .map(|user| (user.uid.as_raw(), user.gid.as_raw()))
        };
        Ok(Self(Some(
            existing
                .or_else(named)
                .context("Postgres cannot run as root, and there is no user named streamwise, postgres or nobody")?,
        )))
    }

    pub fn command(self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // The caller's PGPORT, PGDATA and the like are about another Postgres.
        command.env_clear().env("LC_ALL", "C").env("PATH", "/usr/bin:/bin").current_dir("/").stdin(Stdio::null());
        if let Some((user, group)) = self.0 {
            command.uid(user).gid(group);
        }
        command
    }

    pub fn can_enter(self, folder: &Path) -> bool {
        self.0.is_none()
            || self.command(Path::new("test")).arg("-x").arg(folder).status().is_ok_and(|status| status.success())
    }

    /// Opens a private file of this user's. One that root kept would lock out a server that runs as the user.
    pub fn append_to(self, path: &Path) -> std::io::Result<File> {
        let file =
            File::options().create(true).append(true).mode(0o600).custom_flags(nix::libc::O_NOFOLLOW).open(path)?;
        let (user, group) = self.0.unzip();
        fchown(&file, user, group).map(|()| file)
    }

    /// Makes a folder that only this user can enter.
    pub fn make_private_folder(self, folder: &Path) -> Result<()> {
        let made = DirBuilder::new().recursive(true).mode(0o700).create(folder);
        let made =
            made.and_then(|()| std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)));
        let (user, group) = self.0.unzip();
        made.and_then(|()| chown(folder, user, group)).with_context(|| format!("cannot make {}", folder.display()))
    }
}
