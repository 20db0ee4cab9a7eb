//! `streamwise user`. No password passes through the command line: its owner sets it through a one-time link.

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use app::Role;
use clap::{Args, Subcommand};
use sqlx::PgPool;
use uuid::Uuid;

use crate::accounts::admin::{self, SignUp};
use crate::accounts::{links, names};
use crate::database::{self, Database};

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: database::Options,
    /// The site's address, for the links that are printed
    #[arg(long, global = true, value_name = "URL", env = "STREAMWISE_URL", default_value = "http://127.0.0.1:3000")]
    url: String,
}

#[derive(Subcommand)]
enum Action {
    /// List the accounts and their roles
    List,
    /// Make an account, and print a one-time link that sets its password
    Add {
        name: String,
        /// learner, instructor or admin
        #[arg(long, default_value = "learner")]
        role: Role,
    },
    /// Print a one-time link that sets a new password
    Reset { name: String },
    /// Make an account a learner, an instructor or an admin
    Role { name: String, role: Role },
    /// Print a one-time link to sign up by
    Invite {
        /// learner, instructor or admin
        #[arg(long, default_value = "learner")]
        role: Role,
    },
    /// Say who may sign up
    SignUp { who: SignUp },
}

#[tokio::main]
pub async fn run(Options { action, database, url }: Options) -> Result<ExitCode> {
    let database = Database::attach(&database).await?;
    let pool = &database.pool;
    let link = |path: String| format!("{}{path}\n", url.trim_end_matches('/'));
    let password_link =
        async |learner| anyhow::Ok(link(links::new_password(pool, learner).await?.context("the account is gone")?));
    let output = match action {
        Action::List => {
            let people = admin::find(pool, "", (i64::MAX, 0)).await?;
            people.iter().map(|person| format!("{}\t{}\n", person.role.name(), person.name)).collect()
        }
        Action::Add { name, role } => password_link(add(pool, &name, role).await?).await?,
        Action::Reset { name } => password_link(named(pool, &name).await?).await?,
        Action::Role { name, role } => {
            admin::give_role(pool, named(pool, &name).await?, role).await.map(|()| String::new())?
        }
        Action::Invite { role } => link(links::invite(pool, role).await?),
        Action::SignUp { who } => admin::store_sign_up(pool, who).await.map(|()| String::new())?,
    };
    super::print(&output)?;
    Ok(ExitCode::SUCCESS)
}

async fn add(pool: &PgPool, name: &str, role: Role) -> Result<Uuid> {
    let name = names::tidy(name).map_err(|message| anyhow!(message))?;
    let id = sqlx::query_scalar!(
        "INSERT INTO learners (id, name, name_key, role) VALUES (gen_random_uuid(), $1, $2, $3::text::role) ON CONFLICT DO NOTHING RETURNING id",
        name,
        names::key(&name),
        role.name(),
    );
    id.fetch_optional(pool).await?.with_context(|| format!("there is an account named {name} already"))
}

async fn named(pool: &PgPool, name: &str) -> Result<Uuid> {
    let id = sqlx::query_scalar!("SELECT id FROM learners WHERE name_key = $1", names::key(name));
    id.fetch_optional(pool)
        .await?
        .with_context(|| format!("there is no account named {name}; `streamwise user list` has them all"))
}
