//! How much one request, one browser or one address may ask for.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Failure;

/// Room for the largest page of markdown, with every byte percent-encoded.
pub const LARGEST_FORM: usize = 4 * course::load::LARGEST_PAGE;
pub const MOST_FIELDS: usize = 2_000;
pub const LARGEST_UPLOAD: usize = 25 << 20;
/// For a form to arrive.
pub const LONGEST_SENDING: Duration = Duration::from_secs(30);
pub const LONGEST_REQUEST: Duration = Duration::from_secs(10);
/// Its files arrive within this time too.
pub const LONGEST_UPLOAD: Duration = Duration::from_secs(120);
const POSTS_PER_HOUR: NonZeroU32 = NonZeroU32::new(30_000).expect("not zero");

/// Each server counts for itself.
pub struct Rates {
    new_learners: DefaultKeyedRateLimiter<IpAddr>,
    posts: DefaultKeyedRateLimiter<[u8; 32]>,
}

impl Rates {
    pub(super) fn new(new_learners_per_hour: NonZeroU32) -> Self {
        Self {
            new_learners: DefaultKeyedRateLimiter::keyed(Quota::per_hour(new_learners_per_hour)),
            posts: DefaultKeyedRateLimiter::keyed(Quota::per_hour(POSTS_PER_HOUR)),
        }
    }

    pub(super) fn allows_new_learner(&self, address: IpAddr) -> bool {
        self.new_learners.check_key(&address).is_ok()
    }

    pub(super) fn allows_post(&self, token_hash: &[u8; 32]) -> bool {
        self.posts.check_key(token_hash).is_ok()
    }

    pub fn forget_the_idle(&self) {
        self.new_learners.retain_recent();
        self.posts.retain_recent();
    }
}

/// Runs slow work off the threads that serve requests, a few pieces at a time.
pub struct Workers(Arc<Semaphore>);

impl Workers {
    pub(super) fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }

    pub async fn turn(&self) -> Result<Turn, Failure> {
        self.0.clone().acquire_owned().await.map(Turn).map_err(|_| Failure::Internal)
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Failure> {
        self.turn().await?.run(work).await
    }
}

pub struct Turn(OwnedSemaphorePermit);

impl Turn {
    pub async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Failure> {
        tokio::task::spawn_blocking(move || (work(), self.0).0).await.map_err(|_| Failure::Internal)
    }
}
