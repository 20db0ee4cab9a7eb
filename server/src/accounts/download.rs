//! All that is stored about a learner, as JSON.

use crate::web::{Failure, Reply, Visit, download};

/// It has no keys, and no marks that an exam still withholds. A guest may have it too.
pub async fn everything(visit: Visit) -> Reply {
    let learner = visit.visitor.id.ok_or(Failure::SignIn)?;
    let json = sqlx::query_scalar!(
        r#"WITH own AS (SELECT * FROM results WHERE learner_id = $1)
           SELECT json_build_object(
               'account', json_build_object('name', name, 'role', role, 'created_at', created_at, 'time_zone', zone, 'exam_date', exam_date),
               'sign_ins', array(SELECT json_build_object('started_at', created_at, 'expires_at', expires_at) FROM sessions WHERE learner_id = $1),
               'classes', array(SELECT json_build_object('name', classes.name, 'joined_at', joined_at)
                                FROM enrolments JOIN classes ON classes.id = class_id WHERE learner_id = $1),
               'attempts', array(SELECT json_build_object(
                   'quiz', quiz, 'assignment', assignment_title, 'started_at', started_at, 'finished_at', finished_at, 'right', own.right, 'total', total,
                   'answers', array(SELECT json_build_object('position', position, 'question', version_id, 'response', response, 'answered_at', answered_at,
                                                             'is_right', CASE WHEN withheld_until IS NULL THEN is_right END)
                                    FROM responses WHERE attempt_id = own.id ORDER BY position),
                   'drafts', array(SELECT json_build_object('position', position, 'fields', fields) FROM exam_drafts WHERE attempt_id = own.id ORDER BY position)
               ) FROM own ORDER BY started_at),
               'questions', (SELECT coalesce(json_object_agg(id, json_build_object('id', history, 'shown', shown)), '{}') FROM question_versions
                             WHERE id IN (SELECT version_id FROM responses JOIN own ON own.id = attempt_id WHERE withheld_until IS NULL)),
               'reports', array(SELECT json_build_object('question', version_id, 'message', message, 'sent_at', created_at) FROM reports WHERE learner_id = $1)
           )::text AS "json!"
           FROM learners WHERE id = $1"#,
        learner,
    );
    download("streamwise-data.json", "application/json", json.fetch_one(visit.pool()).await?)
}
