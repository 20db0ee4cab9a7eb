//! Look-ups that arrive while the database is busy share its next round trip. A lone one goes at once.

use std::io::ErrorKind;
use std::sync::Arc;

use sqlx::Error;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::timeout;

use super::pool::ACQUIRE;

const LARGEST_BATCH: usize = 64;

type Request<Question, Answer> = (Question, oneshot::Sender<Result<Answer, Arc<Error>>>);

pub struct Batches<Question, Answer>(mpsc::Sender<Request<Question, Answer>>);

impl<Question: Send + 'static, Answer: Send + 'static> Batches<Question, Answer> {
    /// `query` gives an answer for each question, in order. At most `at_once` of them run at a time.
    pub fn new<Query>(at_once: usize, query: impl Fn(Vec<Question>) -> Query + Send + 'static) -> Self
    where
        Query: Future<Output = sqlx::Result<Vec<Answer>>> + Send + 'static,
    {
        let (sender, mut waiting) = mpsc::channel::<Request<Question, Answer>>(LARGEST_BATCH);
        let turns = Arc::new(Semaphore::new(at_once));
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while let Ok(turn) = turns.clone().acquire_owned().await
                && waiting.recv_many(&mut batch, LARGEST_BATCH).await > 0
            {
                let (questions, askers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let answers = timeout(ACQUIRE, query(questions));
                tokio::spawn(async move {
                    match answers.await.unwrap_or_else(|_| Err(Error::Io(ErrorKind::TimedOut.into()))).map_err(Arc::new)
                    {
                        Ok(answers) => {
                            askers.into_iter().zip(answers).for_each(|(asker, answer)| drop(asker.send(Ok(answer))))
                        }
                        Err(error) => askers.into_iter().for_each(|asker| drop(asker.send(Err(error.clone())))),
                    }
                    drop(turn);
                });
            }
        });
        Self(sender)
    }

    pub async fn ask(&self, question: Question) -> sqlx::Result<Answer> {
        let (asker, answer) = oneshot::channel();
        self.0.send((question, asker)).await.map_err(|_| Error::PoolClosed)?;
        answer.await.map_err(|_| Error::PoolClosed)?.map_err(|error| Error::Io(std::io::Error::other(error)))
    }
}
