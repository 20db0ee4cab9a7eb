-- Every server takes the time from here, so deadlines do not depend on which one is asked.
CREATE FUNCTION clock() RETURNS timestamptz LANGUAGE sql STABLE AS 'SELECT now()';

-- What answers are filed under: a question in all its wordings, a flashcard or a kind of drill. Numbered without gaps.
CREATE TABLE items (
    number integer PRIMARY KEY,
    history text NOT NULL UNIQUE
);
INSERT INTO items SELECT row_number() OVER (ORDER BY history) - 1, history FROM question_versions GROUP BY history;

-- Accounts. A guest is a learner without a name.

CREATE TYPE role AS ENUM ('learner', 'instructor', 'admin');
CREATE TYPE sign_up AS ENUM ('open', 'invitation', 'closed');
ALTER TABLE installation ADD sign_up sign_up NOT NULL DEFAULT 'open';

ALTER TABLE learners
    ADD name text,
    -- The name without differences of case, width or composition.
    ADD name_key text UNIQUE,
    ADD password_hash text,
    ADD role role NOT NULL DEFAULT 'learner',
    ADD zone text,
    ADD exam_date date,
    -- A byte for each item, which `with_mark` describes. Every page's navigation reads it.
    ADD standings bytea NOT NULL DEFAULT '',
    ADD CHECK ((name IS NULL) = (name_key IS NULL) AND (name IS NOT NULL OR role = 'learner')),
    -- Each answer rewrites its learner's row, which is cheap while the new row fits the same page.
    SET (fillfactor = 60);

-- A guest's session never ends, since it is the only way to the guest's work.
ALTER TABLE sessions ADD expires_at timestamptz NOT NULL DEFAULT 'infinity';

-- The server reads a row of this as one value, by the order of the columns.
CREATE VIEW visitors AS
SELECT token_hash, learners.id, name, role::text, zone, to_char(exam_date, 'YYYY-MM-DD') AS exam_date, date_part('epoch', clock()) AS now, standings
FROM sessions JOIN learners ON learners.id = learner_id
WHERE expires_at > clock();

CREATE TABLE invitations (
    token_hash bytea PRIMARY KEY,
    role role NOT NULL,
    -- Works only while the site has no admin.
    is_claim boolean NOT NULL,
    expires_at timestamptz NOT NULL
);

CREATE TABLE password_links (
    learner_id uuid PRIMARY KEY REFERENCES learners ON DELETE CASCADE,
    token_hash bytea NOT NULL UNIQUE,
    expires_at timestamptz NOT NULL
);

-- Recent tries at a password that were wrong or are being checked. The name is hashed, as people type passwords into it.
CREATE TABLE guesses (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name_hash uuid NOT NULL,
    address text NOT NULL,
    tried_at timestamptz NOT NULL DEFAULT clock()
);
CREATE INDEX ON guesses (name_hash);
CREATE INDEX ON guesses (address);

-- Classes.

CREATE TABLE classes (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    name text NOT NULL,
    instructor_id uuid REFERENCES learners ON DELETE SET NULL,
    join_code uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
    created_at timestamptz NOT NULL DEFAULT clock()
);
CREATE INDEX ON classes (instructor_id);

CREATE TABLE enrolments (
    class_id uuid REFERENCES classes ON DELETE CASCADE,
    learner_id uuid REFERENCES learners ON DELETE CASCADE,
    joined_at timestamptz NOT NULL DEFAULT clock(),
    PRIMARY KEY (class_id, learner_id)
);
CREATE INDEX ON enrolments (learner_id);

-- One that is withdrawn loses its class and stays, for the attempts that were made at it.
CREATE TABLE assignments (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    class_id uuid REFERENCES classes ON DELETE SET NULL,
    title text NOT NULL,
    histories text[] NOT NULL,
    -- Only an exam has a time limit.
    minutes integer CHECK (minutes > 0),
    is_open_book boolean NOT NULL,
    due_at timestamptz NOT NULL
);
CREATE INDEX ON assignments (class_id);

-- Attempts and exams.

ALTER TABLE attempts
    ADD is_exam boolean NOT NULL DEFAULT false,
    ADD deadline timestamptz,
    ADD finished_at timestamptz,
    ADD assignment_id uuid REFERENCES assignments,
    -- Its chapter was reset, so the quiz shows a fresh round.
    ADD is_reset boolean NOT NULL DEFAULT false,
    ALTER started_at SET DEFAULT clock();
CREATE INDEX ON attempts (deadline) WHERE is_exam AND finished_at IS NULL;
CREATE INDEX ON attempts (learner_id, started_at) WHERE is_exam;
CREATE INDEX ON attempts (assignment_id) WHERE assignment_id IS NOT NULL;

-- What is entered in an exam that is under way. Finishing turns these into responses.
CREATE TABLE exam_drafts (
    attempt_id uuid REFERENCES attempts ON DELETE CASCADE,
    position integer,
    fields jsonb NOT NULL,
    -- A hash of the fields. A save names the one that it means to replace.
    stamp uuid NOT NULL,
    -- The browser tab that saved it, and how many edits that tab had made.
    tab uuid NOT NULL,
    edit integer NOT NULL,
    PRIMARY KEY (attempt_id, position)
) WITH (fillfactor = 80);

-- A response and its mark share a row, so that one index holds a learner's whole log.

DROP TRIGGER responses_are_final ON responses;
ALTER TABLE responses
    ADD learner_id uuid,
    ADD item integer,
    ADD key_id uuid,
    ADD is_right boolean,
    -- False after a reset, and for an answer from an old tab: it then shapes neither the standing nor the reviews.
    ADD is_counted boolean NOT NULL DEFAULT true;
UPDATE responses SET learner_id = attempts.learner_id, item = items.number, key_id = marks.key_id, is_right = marks.is_right
FROM attempts, marks, question_versions JOIN items USING (history)
WHERE attempts.id = attempt_id AND response_id = responses.id AND question_versions.id = version_id;
UPDATE responses SET is_counted = false
FROM attempts AS own, attempts AS next
WHERE own.id = attempt_id AND (next.learner_id, next.quiz, next.round) = (own.learner_id, own.quiz, own.round + 1)
  AND next.started_at < answered_at
  AND EXISTS (SELECT FROM responses AS earlier
              WHERE (earlier.learner_id, earlier.item) = (responses.learner_id, responses.item) AND earlier.id < responses.id);
DROP TABLE marks, standings;

ALTER TABLE answer_keys ADD UNIQUE (id, version_id);
ALTER TABLE responses
    ALTER learner_id SET NOT NULL,
    ALTER item SET NOT NULL,
    ALTER key_id SET NOT NULL,
    ALTER is_right SET NOT NULL,
    ALTER answered_at SET DEFAULT clock(),
    DROP CONSTRAINT responses_pkey,
    DROP CONSTRAINT responses_attempt_id_position_key,
    DROP CONSTRAINT responses_version_id_fkey,
    ADD PRIMARY KEY (attempt_id, position) INCLUDE (is_right),
    ADD FOREIGN KEY (key_id, version_id) REFERENCES answer_keys (id, version_id),
    -- The log is read from its index alone, which works for rows that a vacuum has seen.
    SET (autovacuum_vacuum_insert_scale_factor = 0.02);
CREATE INDEX ON responses (learner_id, item, id) INCLUDE (answered_at, is_right, is_counted);
CREATE TRIGGER responses_are_final BEFORE UPDATE OF attempt_id, position, version_id, response, answered_at ON responses
FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TYPE answer AS ("position" integer, response jsonb, key_id uuid, is_right boolean);

-- The server reads a row of this as one value, by the order of the columns.
CREATE VIEW whole_attempts AS
SELECT attempts.id, learner_id, attempts.quiz, round, seed, is_partial, is_reset, drill_level, is_exam,
       date_part('epoch', deadline) AS deadline, date_part('epoch', finished_at) AS finished_at, sheet_id, version_ids,
       array(SELECT (position, response, key_id, is_right)::answer FROM responses WHERE attempt_id = attempts.id) AS answers
FROM attempts JOIN sheets ON sheets.id = sheet_id;

CREATE VIEW results AS
SELECT attempts.id, learner_id, attempts.quiz, started_at, is_exam, deadline, assignment_id, assignments.title AS assignment_title,
       cardinality(version_ids) AS total,
       (SELECT count(*) FROM responses WHERE attempt_id = attempts.id) AS answered,
       (SELECT count(*) FROM responses WHERE attempt_id = attempts.id AND is_right) AS right,
       -- A quiz is finished by its last answer.
       CASE WHEN is_exam THEN finished_at
            ELSE (SELECT max(answered_at) FROM responses WHERE attempt_id = attempts.id HAVING count(*) = cardinality(version_ids))
       END AS finished_at,
       -- A closed-book exam shows its answers once nobody, in any class, can still be sitting its questions.
       CASE WHEN NOT is_open_book THEN (
           SELECT max(due_at + make_interval(mins => minutes)) FROM assignments AS sitting
           WHERE NOT is_open_book AND histories && assignments.histories AND (class_id IS NOT NULL OR id = assignments.id)
             AND clock() < due_at + make_interval(mins => minutes)
       ) END AS withheld_until
FROM attempts JOIN sheets ON sheets.id = sheet_id LEFT JOIN assignments ON assignments.id = assignment_id;

-- Standings.

CREATE FUNCTION with_room(standings bytea, item integer) RETURNS bytea LANGUAGE sql IMMUTABLE AS $$
    SELECT standings || decode(repeat('00', item + 1 - length(standings)), 'hex')
$$;

-- The bits of an item's byte: 1 it has a first answer, 2 that was right, 4 it has a counted answer, 8 the latest was right.
CREATE FUNCTION with_mark(standings bytea, item integer, is_right boolean, is_counted boolean) RETURNS bytea
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    marks bytea := with_room(standings, item);
    old integer := get_byte(marks, item);
    mark integer := 1 + 2 * is_right::integer;
BEGIN
    RETURN set_byte(marks, item, CASE WHEN old = 0 THEN mark ELSE old & 3 END + CASE WHEN is_counted THEN 4 * mark ELSE old & 12 END);
END
$$;

-- Works the standings of these items out again from the log.
CREATE FUNCTION replay_standings(learner uuid, changed integer[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    marks bytea;
    number integer;
    logged record;
BEGIN
    SELECT standings INTO marks FROM learners WHERE id = learner FOR NO KEY UPDATE;
    FOREACH number IN ARRAY changed LOOP
        marks := set_byte(with_room(marks, number), number, 0);
    END LOOP;
    FOR logged IN SELECT item, is_right, is_counted FROM responses WHERE learner_id = learner AND item = ANY(changed) ORDER BY item, id LOOP
        marks := with_mark(marks, logged.item, logged.is_right, logged.is_counted);
    END LOOP;
    UPDATE learners SET standings = marks WHERE id = learner;
END
$$;
SELECT replay_standings(learner_id, array_agg(DISTINCT item)) FROM responses GROUP BY learner_id;

-- "Report a problem", with the wording that the learner saw.
CREATE TABLE reports (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    learner_id uuid NOT NULL REFERENCES learners ON DELETE CASCADE,
    version_id uuid NOT NULL REFERENCES question_versions,
    message text NOT NULL,
    is_resolved boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT clock()
);
CREATE INDEX ON reports (learner_id);
CREATE INDEX ON reports (version_id);
