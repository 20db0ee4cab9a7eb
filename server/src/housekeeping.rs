//! What happens with no request to cause it. Any number of servers may do it at once.

use std::time::Duration;

use crate::accounts::passwords::GUESS_MINUTES;
use crate::exams;
use crate::web::Shared;

const TICK: Duration = Duration::from_secs(1);
const TICKS_BETWEEN_CLEANINGS: u64 = 600;

/// Never returns. What fails while the database is away is done at a later tick.
pub async fn run(shared: &Shared) {
    for tick in 1.. {
        tokio::time::sleep(TICK).await;
        shared.rates.forget_the_idle();
        let mut result = exams::finish::those_out_of_time(shared).await;
        if tick % TICKS_BETWEEN_CLEANINGS == 0 {
            result = result.and(remove_what_has_run_out(shared).await);
        }
        if let Err(error) = result {
            tracing::debug!(%error, "housekeeping failed");
        }
    }
}

async fn remove_what_has_run_out(shared: &Shared) -> sqlx::Result<()> {
    sqlx::query!(
        "WITH ended AS (DELETE FROM sessions WHERE expires_at < clock()),
              uninvited AS (DELETE FROM invitations WHERE expires_at < clock()),
              unused AS (DELETE FROM password_links WHERE expires_at < clock())
         DELETE FROM guesses WHERE tried_at < clock() - make_interval(mins => $1)",
        GUESS_MINUTES,
    )
    .execute(&shared.pool)
    .await
    .map(drop)
}
