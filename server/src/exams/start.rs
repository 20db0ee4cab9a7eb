//! Starting a mock exam, the diagnostic or a practice set.

use app::{Filled, Mend};
use axum::Form;
use course::question::{Fields, Question};
use course::study::draw::{Format, Practice, Scope};
use uuid::Uuid;

use crate::attempts::lookup::{self, LATEST};
use crate::attempts::store::{self, Terms};
use crate::attempts::{Attempt, Sheet, results};
use crate::web::{Caller, Failure, Reply, Visit, redirect, refill};

const USUAL_SET: usize = 10;
const LARGEST_SET: usize = 60;

pub async fn list(visit: Visit) -> Reply {
    show(&visit, Filled::default()).await
}

async fn show(visit: &Visit, form: Filled) -> Reply {
    let exams = results::exams(visit).await?;
    visit.page(|site| app::pages::exams::list(site, &exams, &form))
}

pub async fn exam(caller: Caller, Form(fields): Form<Fields>) -> Reply {
    let format = Format::find(fields.text("format")).ok_or(Failure::BadRequest)?;
    let quiz = format!("exams/{}", format.id);
    let (visit, last) = lookup::load(caller, &quiz, LATEST).await?;
    // A second click, or another device, goes on with the exam that is under way.
    let is_under_way = |last: &&Attempt| {
        last.finished_at.is_none() && last.deadline.is_none_or(|deadline| visit.visitor.now < deadline)
    };
    if let Some(id) = last.as_ref().filter(is_under_way).and_then(|last| last.id) {
        return redirect(&format!("/exams/{id}"));
    }
    let terms = Terms { is_exam: true, minutes: format.minutes, assignment: None };
    match begin(&visit, &quiz, last, terms, |seed| format.draw(&visit.course, &visit.visitor.standings, seed)).await? {
        Some(id) => redirect(&format!("/exams/{id}")),
        None => {
            refill(fields, Mend::new("format", "This course has no questions yet."), async |form| {
                show(&visit, form).await
            })
            .await
        }
    }
}

pub async fn practice(caller: Caller, Form(fields): Form<Fields>) -> Reply {
    let (visit, last) = lookup::load(caller, results::PRACTICE_SETS, LATEST).await?;
    let practice = Practice {
        chapters: fields.all("chapter").collect(),
        kinds: fields.all("kind").collect(),
        scope: match fields.text("scope") {
            "unseen" => Scope::Unseen,
            "missed" => Scope::Missed,
            _ => Scope::Any,
        },
        count: fields.parsed("count").unwrap_or(USUAL_SET).clamp(1, LARGEST_SET),
    };
    let draw = |seed| practice.draw(&visit.course, &visit.visitor.standings, seed);
    match begin(&visit, results::PRACTICE_SETS, last, Terms::default(), draw).await? {
        Some(id) => redirect(&format!("/attempts/{id}")),
        None => {
            let mend = Mend::new(
                "practice",
                "No question fits all of this. Tick more chapters or kinds, or allow any question.",
            );
            refill(fields.clone(), mend, async |form| show(&visit, form).await).await
        }
    }
}

/// `None` if the draw finds no question.
async fn begin<'a>(
    visit: &Visit,
    quiz: &str,
    last: Option<Attempt>,
    terms: Terms,
    draw: impl FnOnce(u64) -> Vec<&'a Question>,
) -> Result<Option<Uuid>, Failure> {
    let round = last.map_or(1, |last| last.round + 1);
    let sheet = Sheet::new(quiz, draw(visit.caller.seed(quiz, round).cast_unsigned()));
    if sheet.version_ids.is_empty() {
        return Ok(None);
    }
    let learner = visit.learner(visit.pool()).await?;
    Ok(Some(store::begin(visit.pool(), learner, &Attempt::unbegun(&visit.caller, sheet, round), terms).await?))
}
