-- Cookies ignore ports, so each installation names its cookie after its own id.
CREATE TABLE installation (
    is_the_one boolean PRIMARY KEY DEFAULT true CHECK (is_the_one),
    id uuid NOT NULL DEFAULT gen_random_uuid()
);
INSERT INTO installation DEFAULT VALUES;

-- Content. Ids are hashes of what they name, so loading twice adds nothing, and nothing is ever deleted.

-- One wording of a question: what the learner sees, without the key.
CREATE TABLE question_versions (
    id uuid PRIMARY KEY,
    history text NOT NULL,
    shown jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON question_versions (history);

-- One revision of a wording's key, with its explanation.
CREATE TABLE answer_keys (
    id uuid PRIMARY KEY,
    version_id uuid NOT NULL REFERENCES question_versions,
    key jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE current_keys (
    version_id uuid PRIMARY KEY REFERENCES question_versions,
    key_id uuid NOT NULL UNIQUE REFERENCES answer_keys
);

-- The questions of an attempt, in order.
CREATE TABLE sheets (
    id uuid PRIMARY KEY,
    quiz text NOT NULL,
    version_ids uuid[] NOT NULL
);

-- What a broken file falls back to.
CREATE TABLE last_good_sources (
    folder text NOT NULL,
    path text NOT NULL,
    source text NOT NULL,
    PRIMARY KEY (folder, path)
);

-- How a question without a written id is recognised after an edit.
CREATE TABLE question_identities (
    history text PRIMARY KEY,
    written_id text,
    page text NOT NULL,
    heading_hash uuid NOT NULL,
    body_hash uuid NOT NULL
);

-- Learners. A guest gets rows here with the first answer.

CREATE TABLE learners (
    id uuid PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE sessions (
    token_hash bytea PRIMARY KEY,
    learner_id uuid NOT NULL REFERENCES learners ON DELETE CASCADE,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sessions (learner_id);

CREATE TABLE attempts (
    id uuid PRIMARY KEY,
    learner_id uuid NOT NULL REFERENCES learners ON DELETE CASCADE,
    quiz text NOT NULL,
    round integer NOT NULL CHECK (round > 0),
    sheet_id uuid NOT NULL REFERENCES sheets,
    -- Fixes the order of the options.
    seed bigint NOT NULL,
    -- Only the questions that were missed in the round before.
    is_partial boolean NOT NULL,
    drill_level smallint,
    started_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (learner_id, quiz, round)
);
CREATE INDEX ON attempts (learner_id, started_at);

-- The log: each response as it was given. Everything below it can be derived from it.
CREATE TABLE responses (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    attempt_id uuid NOT NULL REFERENCES attempts ON DELETE CASCADE,
    position integer NOT NULL,
    version_id uuid NOT NULL REFERENCES question_versions,
    response jsonb NOT NULL,
    answered_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (attempt_id, position)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'rows of % are never changed', TG_TABLE_NAME;
END
$$;
CREATE TRIGGER responses_are_final BEFORE UPDATE ON responses FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Apart from the responses, so that a corrected key changes only this.
CREATE TABLE marks (
    response_id bigint PRIMARY KEY REFERENCES responses ON DELETE CASCADE,
    key_id uuid NOT NULL REFERENCES answer_keys,
    is_right boolean NOT NULL
);

-- The latest mark for each question, which every page's navigation reads.
CREATE TABLE standings (
    learner_id uuid NOT NULL REFERENCES learners ON DELETE CASCADE,
    history text NOT NULL,
    is_right boolean NOT NULL,
    PRIMARY KEY (learner_id, history)
);
