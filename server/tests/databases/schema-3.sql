SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.answer AS (
	"position" integer,
	response jsonb,
	key_id uuid,
	is_right boolean
);
CREATE TYPE public.revision_state AS ENUM (
    'draft',
    'published',
    'unpublished'
);
CREATE TYPE public.role AS ENUM (
    'learner',
    'instructor',
    'admin'
);
CREATE TYPE public.sign_up AS ENUM (
    'open',
    'invitation',
    'closed'
);
CREATE FUNCTION public.clock() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$SELECT now()$$;
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'rows of % are never changed', TG_TABLE_NAME;
END
$$;
CREATE FUNCTION public.replay_standings(learner uuid, changed integer[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.with_mark(standings bytea, item integer, is_right boolean, is_counted boolean) RETURNS bytea
    LANGUAGE plpgsql IMMUTABLE
    AS $$
DECLARE
    marks bytea := with_room(standings, item);
    old integer := get_byte(marks, item);
    mark integer := 1 + 2 * is_right::integer;
BEGIN
    RETURN set_byte(marks, item, CASE WHEN old = 0 THEN mark ELSE old & 3 END + CASE WHEN is_counted THEN 4 * mark ELSE old & 12 END);
END
$$;
CREATE FUNCTION public.with_room(standings bytea, item integer) RETURNS bytea
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT standings || decode(repeat('00', item + 1 - length(standings)), 'hex')
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.answer_keys (
    id uuid NOT NULL,
    version_id uuid NOT NULL,
    key jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.assignments (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    class_id uuid,
    title text NOT NULL,
    histories text[] NOT NULL,
    minutes integer,
    is_open_book boolean NOT NULL,
    due_at timestamp with time zone NOT NULL,
    CONSTRAINT assignments_minutes_check CHECK ((minutes > 0))
);
CREATE TABLE public.attempts (
    id uuid NOT NULL,
    learner_id uuid NOT NULL,
    quiz text NOT NULL,
    round integer NOT NULL,
    sheet_id uuid NOT NULL,
    seed bigint NOT NULL,
    is_partial boolean NOT NULL,
    drill_level smallint,
    started_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    is_exam boolean DEFAULT false NOT NULL,
    deadline timestamp with time zone,
    finished_at timestamp with time zone,
    assignment_id uuid,
    is_reset boolean DEFAULT false NOT NULL,
    CONSTRAINT attempts_round_check CHECK ((round > 0))
);
CREATE TABLE public.classes (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    instructor_id uuid,
    join_code uuid DEFAULT gen_random_uuid() NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
);
CREATE TABLE public.current_keys (
    version_id uuid NOT NULL,
    key_id uuid NOT NULL
);
CREATE TABLE public.enrolments (
    class_id uuid NOT NULL,
    learner_id uuid NOT NULL,
    joined_at timestamp with time zone DEFAULT public.clock() NOT NULL
);
CREATE TABLE public.exam_drafts (
    attempt_id uuid NOT NULL,
    "position" integer NOT NULL,
    fields jsonb NOT NULL,
    stamp uuid NOT NULL,
    tab uuid NOT NULL,
    edit integer NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.guesses (
    id bigint NOT NULL,
    name_hash uuid NOT NULL,
    address text NOT NULL,
    tried_at timestamp with time zone DEFAULT public.clock() NOT NULL
);
ALTER TABLE public.guesses ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.guesses_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.installation (
    is_the_one boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    sign_up public.sign_up DEFAULT 'open'::public.sign_up NOT NULL,
    edition bigint DEFAULT 0 NOT NULL,
    content_folder text,
    has_built_in boolean DEFAULT true NOT NULL,
    CONSTRAINT installation_is_the_one_check CHECK (is_the_one)
);
CREATE TABLE public.invitations (
    token_hash bytea NOT NULL,
    role public.role NOT NULL,
    is_claim boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.items (
    number integer NOT NULL,
    history text NOT NULL
);
CREATE TABLE public.last_good_sources (
    folder text NOT NULL,
    path text NOT NULL,
    source text NOT NULL
);
CREATE TABLE public.learners (
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text,
    name_key text,
    password_hash text,
    role public.role DEFAULT 'learner'::public.role NOT NULL,
    zone text,
    exam_date date,
    standings bytea DEFAULT '\x'::bytea NOT NULL,
    CONSTRAINT learners_check CHECK ((((name IS NULL) = (name_key IS NULL)) AND ((name IS NOT NULL) OR (role = 'learner'::public.role))))
)
WITH (fillfactor='60');
CREATE TABLE public.published_revisions (
    path text NOT NULL,
    number integer NOT NULL,
    state public.revision_state NOT NULL,
    source text NOT NULL,
    beneath uuid NOT NULL,
    author_id uuid,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    CONSTRAINT published_revisions_number_check CHECK ((number > 0))
);
CREATE VIEW public.live_revisions AS
 SELECT latest.path,
    latest.number,
    latest.state,
    latest.source,
    latest.beneath,
    latest.author_id,
    latest.created_at
   FROM ( SELECT DISTINCT ON (published_revisions.path) published_revisions.path,
            published_revisions.number,
            published_revisions.state,
            published_revisions.source,
            published_revisions.beneath,
            published_revisions.author_id,
            published_revisions.created_at
           FROM public.published_revisions
          WHERE (published_revisions.state <> 'draft'::public.revision_state)
          ORDER BY published_revisions.path, published_revisions.number DESC) latest
  WHERE (latest.state = 'published'::public.revision_state);
CREATE TABLE public.password_links (
    learner_id uuid NOT NULL,
    token_hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.published_images (
    path text NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.question_identities (
    history text NOT NULL,
    written_id text,
    page text NOT NULL,
    heading_hash uuid NOT NULL,
    body_hash uuid NOT NULL
);
CREATE TABLE public.question_versions (
    id uuid NOT NULL,
    history text NOT NULL,
    shown jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.reports (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    learner_id uuid NOT NULL,
    version_id uuid NOT NULL,
    message text NOT NULL,
    is_resolved boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
);
CREATE TABLE public.responses (
    id bigint NOT NULL,
    attempt_id uuid NOT NULL,
    "position" integer NOT NULL,
    version_id uuid NOT NULL,
    response jsonb NOT NULL,
    answered_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    learner_id uuid NOT NULL,
    item integer NOT NULL,
    key_id uuid NOT NULL,
    is_right boolean NOT NULL,
    is_counted boolean DEFAULT true NOT NULL
)
WITH (autovacuum_vacuum_insert_scale_factor='0.02');
ALTER TABLE public.responses ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.responses_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sheets (
    id uuid NOT NULL,
    quiz text NOT NULL,
    version_ids uuid[] NOT NULL
);
CREATE VIEW public.results AS
 SELECT attempts.id,
    attempts.learner_id,
    attempts.quiz,
    attempts.started_at,
    attempts.is_exam,
    attempts.deadline,
    attempts.assignment_id,
    assignments.title AS assignment_title,
    cardinality(sheets.version_ids) AS total,
    ( SELECT count(*) AS count
           FROM public.responses
          WHERE (responses.attempt_id = attempts.id)) AS answered,
    ( SELECT count(*) AS count
           FROM public.responses
          WHERE ((responses.attempt_id = attempts.id) AND responses.is_right)) AS "right",
        CASE
            WHEN attempts.is_exam THEN attempts.finished_at
            ELSE ( SELECT max(responses.answered_at) AS max
               FROM public.responses
              WHERE (responses.attempt_id = attempts.id)
             HAVING (count(*) = cardinality(sheets.version_ids)))
        END AS finished_at,
        CASE
            WHEN (NOT assignments.is_open_book) THEN ( SELECT max((sitting.due_at + make_interval(mins => sitting.minutes))) AS max
               FROM public.assignments sitting
              WHERE ((NOT sitting.is_open_book) AND (sitting.histories && assignments.histories) AND ((sitting.class_id IS NOT NULL) OR (sitting.id = assignments.id)) AND (public.clock() < (sitting.due_at + make_interval(mins => sitting.minutes)))))
            ELSE NULL::timestamp with time zone
        END AS withheld_until
   FROM ((public.attempts
     JOIN public.sheets ON ((sheets.id = attempts.sheet_id)))
     LEFT JOIN public.assignments ON ((assignments.id = attempts.assignment_id)));
CREATE TABLE public.sessions (
    token_hash bytea NOT NULL,
    learner_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone DEFAULT 'infinity'::timestamp with time zone NOT NULL
);
CREATE VIEW public.visitors AS
 SELECT sessions.token_hash,
    learners.id,
    learners.name,
    (learners.role)::text AS role,
    learners.zone,
    to_char((learners.exam_date)::timestamp with time zone, 'YYYY-MM-DD'::text) AS exam_date,
    date_part('epoch'::text, public.clock()) AS now,
    learners.standings
   FROM (public.sessions
     JOIN public.learners ON ((learners.id = sessions.learner_id)))
  WHERE (sessions.expires_at > public.clock());
CREATE VIEW public.whole_attempts AS
 SELECT attempts.id,
    attempts.learner_id,
    attempts.quiz,
    attempts.round,
    attempts.seed,
    attempts.is_partial,
    attempts.is_reset,
    attempts.drill_level,
    attempts.is_exam,
    date_part('epoch'::text, attempts.deadline) AS deadline,
    date_part('epoch'::text, attempts.finished_at) AS finished_at,
    attempts.sheet_id,
    sheets.version_ids,
    ARRAY( SELECT ROW(responses."position", responses.response, responses.key_id, responses.is_right)::public.answer AS "row"
           FROM public.responses
          WHERE (responses.attempt_id = attempts.id)) AS answers
   FROM (public.attempts
     JOIN public.sheets ON ((sheets.id = attempts.sheet_id)));
INSERT INTO public._sqlx_migrations VALUES
	(1, 'courses and answers', '2027-01-04 18:11:10.988575+00', true, '\x08d161ebe8c864a125c98b0e7c4037607bf183845486d5b0f70a0290a47038115c1570ff1465ecac09bfd5b310d75568', 29303599),
	(2, 'accounts exams and classes', '2027-01-04 18:11:11.018885+00', true, '\x5e3e6b3937592e37457aac501f21ea17d9f9e2d4eeec9ce6ee1259a2dcd1c807eefa1790f55e549b3fb89de779599e97', 41553208),
	(3, 'published pages', '2027-01-04 18:11:11.061218+00', true, '\x93304f17ca2c1fd9ca7984a4713c8a071958ff5e552f8cb88b89ab53482cd4569b7430d8a92abb98288e10954fba07e2', 6663794);
INSERT INTO public.answer_keys VALUES
	('4701a1a4-cd90-5cfb-b168-4442dba92dcc', 'e920a4f2-92f7-2c53-0d5b-579585ea171c', '{"see": "", "solution": {"kind": "choice", "right": [1], "feedback": ["MARKER-why", "", "", ""]}, "explanation": "<p>MARKER-one</p>"}', '2027-01-04 18:11:11.105624+00'),
	('434cad23-b2cc-cf47-1ff2-cdffb23dad89', '8f52d7a7-ac77-91d2-adcb-fe82c7d57247', '{"see": "", "solution": {"kind": "choice", "right": [0, 2], "feedback": ["", "", ""]}, "explanation": ""}', '2027-01-04 18:11:11.105624+00'),
	('21f995ec-5619-4a26-6184-efe2fc070320', 'c3c17d15-83d8-9902-7473-ea5bc0013930', '{"see": "", "solution": {"kind": "assigned", "slots": [2, 1, 0]}, "explanation": ""}', '2027-01-04 18:11:11.105624+00'),
	('068d3eab-b0ac-b4fa-fda5-4a51feee639c', 'c2fd3300-ab43-1745-433f-f9d0a367fc4f', '{"see": "", "solution": {"kind": "assigned", "slots": [0, 0, 1]}, "explanation": ""}', '2027-01-04 18:11:11.105624+00'),
	('a3e7cfd8-5151-c89f-f32e-6145cf5fae88', 'b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', '{"see": "", "solution": {"kind": "typed", "accepted": ["7654321"]}, "explanation": "<p>MARKER-typed</p>"}', '2027-01-04 18:11:11.105624+00'),
	('28e601c4-7358-8221-44db-8fdb88ef899b', 'c20d1587-45b0-8a6c-0dfb-3d50f693798d', '{"see": "<a href=\"/chapters/repartitioning\">The chapter</a>", "solution": {"kind": "choice", "right": [1], "feedback": ["This counts only <code>groupBy</code> and <code>repartition()</code>. After a key change, <code>groupByKey</code>, a join and <code>toTable</code> repartition too.", "", "This gives every key change a topic. A key change only marks the stream, and the topic comes when a later step depends on the key."]}, "explanation": "<ol class=\"steps\"><li><span class=\"place\"><b>Line 2</b> <code>.groupBy((key, loan) -&gt; loan.book())</code></span><code>groupBy</code> may change the key, so it marks the stream. That alone creates no topic.</li><li><span class=\"place\"><b>Line 3</b> <code>.reduce(Loan::latest)</code></span><code>reduce</code> depends on the key, and <code>groupBy</code> on line 2 marked the stream. This creates <code>app-KSTREAM-REDUCE-STATE-STORE-0000000002-repartition</code>.</li><li><span class=\"place\"><b>Line 5</b> <code>.flatMap((key, loan) -&gt; loan.byTag())</code></span><code>flatMap</code> marks the stream, but this mark adds no topic of its own.</li><li><span class=\"place\"><b>Line 6</b> <code>.groupBy((key, loan) -&gt; loan.library())</code></span><code>groupBy</code> may change the key, so it marks the stream. That alone creates no topic.</li><li><span class=\"place\"><b>Line 7</b> <code>.reduce(Loan::latest)</code></span><code>reduce</code> depends on the key, and <code>groupBy</code> on line 6 marked the stream. This creates <code>app-KSTREAM-REDUCE-STATE-STORE-0000000010-repartition</code>.</li><li><span class=\"place\"><b>Line 10</b> <code>.selectKey((key, loan) -&gt; loan.book())</code></span><code>selectKey</code> may change the key, so it marks the stream. That alone creates no topic.</li><li><span class=\"place\"><b>Line 14</b> <code>.count()</code></span><code>count</code> depends on the key, and <code>selectKey</code> on line 10 marked the stream. This creates <code>app-KSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</code>.</li><li>That makes 3 repartition topics.</li></ol><figure class=\"topology\"><svg role=\"img\" aria-label=\"Diagram of the topology. It is given in words below.\" viewBox=\"0 0 274 1582\" width=\"274\" height=\"1582\"><rect class=\"group\" x=\"1\" y=\"1\" width=\"272\" height=\"261\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"21\">Sub-topology 0</text><g transform=\"translate(12 33)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 104V104V128m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 153V153V177m-4-6 4 6 4-6\"/><g class=\"topic\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000000\nloans</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">loans</text><text class=\"note\" x=\"125\" y=\"32\">topic · line 1</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-KEY-SELECT-0000000001</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">groupBy</text><text class=\"note\" x=\"125\" y=\"32\">line 2</text></g><g class=\"operator minor\" transform=\"translate(0 128)\"><title>KSTREAM-FILTER-0000000005</title><rect width=\"250\" height=\"25\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">null-key filter</text></g><g class=\"internal\" transform=\"translate(0 177)\"><title>KSTREAM-SINK-0000000004\nKSTREAM-REDUCE-STATE-STORE-0000000002-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic A</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…02</text></g></g><rect class=\"group\" x=\"1\" y=\"274\" width=\"272\" height=\"494\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"294\">Sub-topology 1</text><g transform=\"translate(12 306)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 145V145V169m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 209V209V233m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 273V273V297m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 337V337V361m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 386V386V410m-4-6 4 6 4-6\"/><g class=\"internal\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000006\nKSTREAM-REDUCE-STATE-STORE-0000000002-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic A</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…02</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-REDUCE-0000000003\nKSTREAM-REDUCE-STATE-STORE-0000000002</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">reduce</text><text class=\"note\" x=\"125\" y=\"32\">line 3</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KSTREAM-REDUCE-STATE-STORE-…02</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g><g class=\"operator\" transform=\"translate(0 169)\"><title>KTABLE-TOSTREAM-0000000007</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">toStream</text><text class=\"note\" x=\"125\" y=\"32\">line 4</text></g><g class=\"operator\" transform=\"translate(0 233)\"><title>KSTREAM-FLATMAP-0000000008</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">flatMap</text><text class=\"note\" x=\"125\" y=\"32\">line 5</text></g><g class=\"operator\" transform=\"translate(0 297)\"><title>KSTREAM-KEY-SELECT-0000000009</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">groupBy</text><text class=\"note\" x=\"125\" y=\"32\">line 6</text></g><g class=\"operator minor\" transform=\"translate(0 361)\"><title>KSTREAM-FILTER-0000000013</title><rect width=\"250\" height=\"25\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">null-key filter</text></g><g class=\"internal\" transform=\"translate(0 410)\"><title>KSTREAM-SINK-0000000012\nKSTREAM-REDUCE-STATE-STORE-0000000010-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic B</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…10</text></g></g><rect class=\"group\" x=\"1\" y=\"780\" width=\"272\" height=\"494\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"800\">Sub-topology 2</text><g transform=\"translate(12 812)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 145V145V169m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 209V209V233m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 273V273V297m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 337V337V361m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 386V386V410m-4-6 4 6 4-6\"/><g class=\"internal\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000014\nKSTREAM-REDUCE-STATE-STORE-0000000010-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic B</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…10</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-REDUCE-0000000011\nKSTREAM-REDUCE-STATE-STORE-0000000010</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">reduce</text><text class=\"note\" x=\"125\" y=\"32\">line 7</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KSTREAM-REDUCE-STATE-STORE-…10</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g><g class=\"operator\" transform=\"translate(0 169)\"><title>KTABLE-TOSTREAM-0000000015</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">toStream</text><text class=\"note\" x=\"125\" y=\"32\">line 8</text></g><g class=\"operator\" transform=\"translate(0 233)\"><title>KSTREAM-MAPVALUES-0000000016</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">mapValues</text><text class=\"note\" x=\"125\" y=\"32\">line 9</text></g><g class=\"operator\" transform=\"translate(0 297)\"><title>KSTREAM-KEY-SELECT-0000000017</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">selectKey</text><text class=\"note\" x=\"125\" y=\"32\">line 10</text></g><g class=\"operator minor\" transform=\"translate(0 361)\"><title>KSTREAM-FILTER-0000000021</title><rect width=\"250\" height=\"25\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">null-key filter</text></g><g class=\"internal\" transform=\"translate(0 410)\"><title>KSTREAM-SINK-0000000020\nKSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic C</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-AGGREGATE-STATE-STORE-…18</text></g></g><rect class=\"group\" x=\"1\" y=\"1286\" width=\"272\" height=\"294\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"1306\">Sub-topology 3</text><g transform=\"translate(12 1318)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 145V145V169m-4-6 4 6 4-6\"/><g class=\"internal\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000022\nKSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic C</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-AGGREGATE-STATE-STORE-…18</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-AGGREGATE-0000000019\nKSTREAM-AGGREGATE-STATE-STORE-0000000018</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">count</text><text class=\"note\" x=\"125\" y=\"32\">line 14</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KSTREAM-AGGREGATE-STATE-STORE-…18</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g><g class=\"operator\" transform=\"translate(0 169)\"><title>KTABLE-SUPPRESS-0000000023\nKTABLE-SUPPRESS-STATE-STORE-0000000024</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">suppress</text><text class=\"note\" x=\"125\" y=\"32\">line 15</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KTABLE-SUPPRESS-STATE-STORE-…24</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g></g></svg><details><summary>The diagram in words</summary><p>Sub-topology 0</p><ol><li>Reads the topic <code>loans</code>.</li><li><code>groupBy</code>.</li><li><code>null-key filter</code>.</li><li>Writes the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000002-repartition</code>.</li></ol><p>Sub-topology 1</p><ol><li>Reads the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000002-repartition</code>.</li><li><code>reduce</code>, using <code>KSTREAM-REDUCE-STATE-STORE-0000000002</code> (store with changelog).</li><li><code>toStream</code>.</li><li><code>flatMap</code>.</li><li><code>groupBy</code>.</li><li><code>null-key filter</code>.</li><li>Writes the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000010-repartition</code>.</li></ol><p>Sub-topology 2</p><ol><li>Reads the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000010-repartition</code>.</li><li><code>reduce</code>, using <code>KSTREAM-REDUCE-STATE-STORE-0000000010</code> (store with changelog).</li><li><code>toStream</code>.</li><li><code>mapValues</code>.</li><li><code>selectKey</code>.</li><li><code>null-key filter</code>.</li><li>Writes the repartition topic <code>app-KSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</code>.</li></ol><p>Sub-topology 3</p><ol><li>Reads the repartition topic <code>app-KSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</code>.</li><li><code>count</code>, using <code>KSTREAM-AGGREGATE-STATE-STORE-0000000018</code> (store with changelog).</li><li><code>suppress</code>, using <code>KTABLE-SUPPRESS-STATE-STORE-0000000024</code> (store with changelog).</li></ol></details></figure><p class=\"open\"><a href=\"/playground?s=nZDLTsMwEEV_JcrKkUoktgV10SKKxGOTChaUhRNPUquOJxrbisLXM3mWBUIIy4sZ3-vjuX6P86CNAkpvM0_aVqvoCaXdOE8ga3GMDXfuGCdHG_FKK8LQbDshztCtol5MoqvNUKQ54lkks5NAhQJET1uvjfTg_Cx5zEb8fFCy_iybn6ndQVYX7G8DGJ2TpO5_M9SyeZUmgJvsrfane21h1h0YKPwj_CX7NGRv3vclqLTHiQxIgUvHnxbJCBkOl6uttgpbUBzxoGt4G1qXYpnpT-786QX3JDnU6O_XXSDpNVo2PWAgJ66TBVdgsH7J6ELTEDgnsqngwVjXZnxmZ9Bx_gv5m20byhJoh7bUFd_JmatAceTkJl7F0_74Ag\">Open in the playground</a></p>"}', '2027-01-04 18:11:11.319316+00'),
	('c0aa0761-6d09-3fd1-ac47-50b804a7b042', '119bfa95-e6aa-77df-a82a-eee173a380ca', '{"see": "", "solution": {"kind": "choice", "right": [0], "feedback": ["", ""]}, "explanation": ""}', '2027-01-04 18:11:11.432682+00');
INSERT INTO public.assignments VALUES
	('385fc23f-8f6e-49f7-a295-55826c9f21ea', '64afbcca-c73f-483a-9840-1eb2afda9835', 'Published', '{published-예}', NULL, true, '2099-01-01 23:59:00+00');
INSERT INTO public.attempts VALUES
	('01a2e1e5-eadf-73eb-baf2-b4095777b283', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 'chapters/basics', 1, 'ef8e875a-773a-ea69-038d-5546413c3ffb', -6853819512461694881, false, NULL, '2027-01-04 18:11:11.198004+00', false, NULL, NULL, NULL, false),
	('01a2e1e5-eb01-7687-9793-cbc806210d47', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 'chapters/basics', 2, 'ef8e875a-773a-ea69-038d-5546413c3ffb', 5362764397501005254, false, NULL, '2027-01-04 18:11:11.23361+00', false, NULL, NULL, NULL, false),
	('01a2e1e5-eb5a-7296-a2eb-78022958066b', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 'drills/repartition-topics', 1, '57b50baa-46dd-03cf-1f4d-d41123a032da', 9176951367272038824, false, 1, '2027-01-04 18:11:11.319316+00', false, NULL, NULL, NULL, false),
	('01a2e1e5-ec57-77d9-8134-3058d3a73395', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', 'assignments/385fc23f-8f6e-49f7-a295-55826c9f21ea', 1, 'c9aae555-bd60-ee8c-9055-6c317e1c9241', 5743058812431234826, false, NULL, '2027-01-04 18:11:11.576233+00', false, NULL, NULL, '385fc23f-8f6e-49f7-a295-55826c9f21ea', false),
	('01a2e1e5-ec74-73d2-83b9-c9f7812bc022', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', 'exams/short', 1, '11a4bfe2-00c7-cab0-3a04-c6ee60016800', 1816303657920695551, false, NULL, '2027-01-04 18:11:11.605233+00', true, '2027-01-04 18:41:11.605233+00', '2027-01-04 18:11:11.632263+00', NULL, false),
	('01a2e1e5-eca5-7630-96d5-2e64a1719c32', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', 'exams/diagnostic', 1, '2c922760-e650-8fc8-7c9d-9f76cf82e95d', -2805497154867596515, false, NULL, '2027-01-04 18:11:11.653635+00', true, NULL, NULL, NULL, false);
INSERT INTO public.classes VALUES
	('64afbcca-c73f-483a-9840-1eb2afda9835', '스터디', '7e187db3-3497-48a1-a3ee-08778b3fcbe8', '47139419-db79-4d6d-8390-e96515aba618', '2027-01-04 18:11:11.47177+00');
INSERT INTO public.current_keys VALUES
	('e920a4f2-92f7-2c53-0d5b-579585ea171c', '4701a1a4-cd90-5cfb-b168-4442dba92dcc'),
	('8f52d7a7-ac77-91d2-adcb-fe82c7d57247', '434cad23-b2cc-cf47-1ff2-cdffb23dad89'),
	('c3c17d15-83d8-9902-7473-ea5bc0013930', '21f995ec-5619-4a26-6184-efe2fc070320'),
	('c2fd3300-ab43-1745-433f-f9d0a367fc4f', '068d3eab-b0ac-b4fa-fda5-4a51feee639c'),
	('b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', 'a3e7cfd8-5151-c89f-f32e-6145cf5fae88'),
	('c20d1587-45b0-8a6c-0dfb-3d50f693798d', '28e601c4-7358-8221-44db-8fdb88ef899b'),
	('119bfa95-e6aa-77df-a82a-eee173a380ca', 'c0aa0761-6d09-3fd1-ac47-50b804a7b042');
INSERT INTO public.enrolments VALUES
	('64afbcca-c73f-483a-9840-1eb2afda9835', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', '2027-01-04 18:11:11.565212+00');
INSERT INTO public.exam_drafts VALUES
	('01a2e1e5-eca5-7630-96d5-2e64a1719c32', 5, '[["text", "7654321"]]', '0dcf4ff5-7c0e-c39d-42ac-aa23f77ce993', '96ffa038-4b01-43f9-a00f-9641c5008a4f', 0);
INSERT INTO public.installation VALUES
	(true, '127c8085-756f-4ada-8b19-8ca0bf5e1241', 'open', 2, '/srv/course', false);
INSERT INTO public.items VALUES
	(0, 'drill/repartition-topics'),
	(1, 'drill/changelogs-and-stores'),
	(2, 'drill/sub-topologies-and-tasks'),
	(3, 'drill/join-start-up'),
	(4, 'drill/window-membership'),
	(5, 'drill/late-records'),
	(6, 'drill/join-output'),
	(7, 'one'),
	(8, 'several'),
	(9, 'order'),
	(10, 'match'),
	(11, 'typed'),
	(12, 'published-예');
INSERT INTO public.last_good_sources VALUES
	('/srv/course', '01-basics.md', '# Basics

Some text.

## Q: One?
<!-- id: one -->

- [x] right
- [ ] wrong
  > MARKER-why
- [ ] also wrong
- [ ] still wrong

Explanation: MARKER-one

## Q: Several?
<!-- id: several -->

- [x] first
- [x] second
- [ ] third

## Q: In order?
<!-- id: order -->

Order:

1. early
2. middle
3. late

## Q: Match?
<!-- id: match -->

Match:

| Thing | Colour |
|---|---|
| grass | green |
| sky | blue |
| sea | blue |

## Q: How many?
<!-- id: typed -->

Answer: 7654321

Explanation: MARKER-typed
');
INSERT INTO public.learners VALUES
	('fa7551e7-eb4c-493b-9df3-9f7ea2398792', '2027-01-04 18:11:11.198004+00', NULL, NULL, NULL, 'learner', NULL, NULL, '\x050000000000000d0505000f'),
	('7e187db3-3497-48a1-a3ee-08778b3fcbe8', '2027-01-04 18:11:11.393286+00', '선생님', '선생님', '$argon2id$v=19$m=19456,t=2,p=1$dTi+3GyA3dKBmTr0Lza+VQ$FfdnfcTiVTFRqMQv5jnidS0/TAcp6x2d7VT0XCsL8Jg', 'admin', NULL, NULL, '\x'),
	('b765bddd-d41e-4038-9c8a-0c63dc15a16a', '2027-01-04 18:11:11.5329+00', '민지', '민지', '$argon2id$v=19$m=19456,t=2,p=1$Ufo0HPgcRza3YNCtX/VoZQ$LYktKpVbYKs7kVoxb75ZP6t6l/y7NGQCGE4zd/6ks3E', 'learner', 'Asia/Seoul', '2099-01-01', '\x00000000000000000000000f0f');
INSERT INTO public.published_images VALUES
	('images/dot.svg', '\x3c7376672f3e');
INSERT INTO public.published_revisions VALUES
	('chapters/published.md', 1, 'published', '# Published
![A dot](dot.svg)
## Q: 예?
- [x] 예
- [ ] 아니요
', '03f88b99-c3d8-073b-ba89-48d6e762aac4', '7e187db3-3497-48a1-a3ee-08778b3fcbe8', '2027-01-04 18:11:11.426812+00'),
	('chapters/published.md', 2, 'draft', '# A draft', '03f88b99-c3d8-073b-ba89-48d6e762aac4', '7e187db3-3497-48a1-a3ee-08778b3fcbe8', '2027-01-04 18:11:11.449213+00');
INSERT INTO public.question_identities VALUES
	('published-예', NULL, '/chapters/published', '1c6c01d6-ba61-ff9c-3eb0-be68956555d9', '177086e2-854e-83c1-9e66-a1355dd2ab3e');
INSERT INTO public.question_versions VALUES
	('e920a4f2-92f7-2c53-0d5b-579585ea171c', 'one', '{"body": "", "input": {"kind": "choice", "options": ["wrong", "right", "also wrong", "still wrong"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": false}, "title": "One?"}', '2027-01-04 18:11:11.105624+00'),
	('8f52d7a7-ac77-91d2-adcb-fe82c7d57247', 'several', '{"body": "", "input": {"kind": "choice", "options": ["first", "third", "second"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": true}, "title": "Several?"}', '2027-01-04 18:11:11.105624+00'),
	('c3c17d15-83d8-9902-7473-ea5bc0013930', 'order', '{"body": "", "input": {"kind": "order", "items": ["late", "middle", "early"]}, "title": "In order?"}', '2027-01-04 18:11:11.105624+00'),
	('c2fd3300-ab43-1745-433f-f9d0a367fc4f', 'match', '{"body": "", "input": {"kind": "match", "rows": ["sea", "sky", "grass"], "values": ["blue", "green"]}, "title": "Match?"}', '2027-01-04 18:11:11.105624+00'),
	('b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', 'typed', '{"body": "", "input": {"kind": "typed", "is_number": true}, "title": "How many?"}', '2027-01-04 18:11:11.105624+00'),
	('c20d1587-45b0-8a6c-0dfb-3d50f693798d', 'drill/repartition-topics', '{"body": "<pre tabindex=\"0\"><code class=\"language-java\"><i></i>builder.&lt;<span class=\"t\">String</span>, <span class=\"t\">Loan</span>&gt;<span class=\"f\">stream</span>(<span class=\"s\">&quot;loans&quot;</span>)\n<i></i>    .<span class=\"f\">groupBy</span>((key, loan) -&gt; loan.<span class=\"f\">book</span>())\n<i></i>    .<span class=\"f\">reduce</span>(<span class=\"t\">Loan</span>::latest)\n<i></i>    .<span class=\"f\">toStream</span>()\n<i></i>    .<span class=\"f\">flatMap</span>((key, loan) -&gt; loan.<span class=\"f\">byTag</span>())\n<i></i>    .<span class=\"f\">groupBy</span>((key, loan) -&gt; loan.<span class=\"f\">library</span>())\n<i></i>    .<span class=\"f\">reduce</span>(<span class=\"t\">Loan</span>::latest)\n<i></i>    .<span class=\"f\">toStream</span>()\n<i></i>    .<span class=\"f\">mapValues</span>(<span class=\"t\">Loan</span>::withFine)\n<i></i>    .<span class=\"f\">selectKey</span>((key, loan) -&gt; loan.<span class=\"f\">book</span>())\n<i></i>    .<span class=\"f\">groupByKey</span>(<span class=\"t\">Grouped</span>.<span class=\"f\">with</span>(<span class=\"t\">Serdes</span>.<span class=\"f\">String</span>(), loanSerde))\n<i></i>    .<span class=\"f\">windowedBy</span>(<span class=\"t\">TimeWindows</span>.<span class=\"f\">ofSizeWithNoGrace</span>(\n<i></i>        <span class=\"t\">Duration</span>.<span class=\"f\">ofHours</span>(<span class=\"n\">1</span>)))\n<i></i>    .<span class=\"f\">count</span>()\n<i></i>    .<span class=\"f\">suppress</span>(<span class=\"t\">Suppressed</span>.<span class=\"f\">untilWindowCloses</span>(\n<i></i>        <span class=\"t\">Suppressed</span>.BufferConfig.<span class=\"f\">unbounded</span>()));</code></pre>", "input": {"kind": "choice", "options": ["2", "3", "4"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": false}, "title": "How many repartition topics does this create?"}', '2027-01-04 18:11:11.319316+00'),
	('119bfa95-e6aa-77df-a82a-eee173a380ca', 'published-예', '{"body": "", "input": {"kind": "choice", "options": ["예", "아니요"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": false}, "title": "예?"}', '2027-01-04 18:11:11.432682+00');
INSERT INTO public.reports VALUES
	('692a0df3-378a-4d1c-bb2d-5abe935398b5', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', '119bfa95-e6aa-77df-a82a-eee173a380ca', 'Too easy', false, '2027-01-04 18:11:11.597496+00');
INSERT INTO public.responses OVERRIDING SYSTEM VALUE VALUES
	(1, '01a2e1e5-eadf-73eb-baf2-b4095777b283', 0, 'e920a4f2-92f7-2c53-0d5b-579585ea171c', '{"chosen": [0]}', '2027-01-04 18:11:11.198004+00', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 7, '4701a1a4-cd90-5cfb-b168-4442dba92dcc', false, true),
	(2, '01a2e1e5-eadf-73eb-baf2-b4095777b283', 4, 'b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', '{"text": "7654321"}', '2027-01-04 18:11:11.217766+00', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 11, 'a3e7cfd8-5151-c89f-f32e-6145cf5fae88', true, true),
	(3, '01a2e1e5-eb01-7687-9793-cbc806210d47', 0, 'e920a4f2-92f7-2c53-0d5b-579585ea171c', '{"chosen": [1]}', '2027-01-04 18:11:11.246791+00', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 7, '4701a1a4-cd90-5cfb-b168-4442dba92dcc', true, true),
	(4, '01a2e1e5-eb01-7687-9793-cbc806210d47', 1, '8f52d7a7-ac77-91d2-adcb-fe82c7d57247', '{"chosen": [1]}', '2027-01-04 18:11:11.259725+00', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 8, '434cad23-b2cc-cf47-1ff2-cdffb23dad89', false, true),
	(5, '01a2e1e5-eadf-73eb-baf2-b4095777b283', 2, 'c3c17d15-83d8-9902-7473-ea5bc0013930', '{"assigned": [0, 1, 2]}', '2027-01-04 18:11:11.273109+00', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 9, '21f995ec-5619-4a26-6184-efe2fc070320', false, true),
	(6, '01a2e1e5-eb5a-7296-a2eb-78022958066b', 0, 'c20d1587-45b0-8a6c-0dfb-3d50f693798d', '{"chosen": [0]}', '2027-01-04 18:11:11.319316+00', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', 0, '28e601c4-7358-8221-44db-8fdb88ef899b', false, true),
	(7, '01a2e1e5-ec57-77d9-8134-3058d3a73395', 0, '119bfa95-e6aa-77df-a82a-eee173a380ca', '{"chosen": [0]}', '2027-01-04 18:11:11.587249+00', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', 12, 'c0aa0761-6d09-3fd1-ac47-50b804a7b042', true, true),
	(8, '01a2e1e5-ec74-73d2-83b9-c9f7812bc022', 2, 'b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', '{"text": "7654321"}', '2027-01-04 18:11:11.632263+00', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', 11, 'a3e7cfd8-5151-c89f-f32e-6145cf5fae88', true, true);
INSERT INTO public.sessions VALUES
	('\xcc797a5ad3abc14b1efb095786637cadc694580a88d480926fc54a074bd527c3', 'fa7551e7-eb4c-493b-9df3-9f7ea2398792', '2027-01-04 18:11:11.198004+00', 'infinity'),
	('\x66703aeb15e0b9ff8ef7c5dc745506c3eca1fc698de07bdcecadf77baf6ab7c6', '7e187db3-3497-48a1-a3ee-08778b3fcbe8', '2027-01-04 18:11:11.393286+00', '2027-02-03 18:11:11.393286+00'),
	('\x6986c34b5dbf65e8e540089ea1e6f194e73d3cd6d175034116b2576cd1041fa2', 'b765bddd-d41e-4038-9c8a-0c63dc15a16a', '2027-01-04 18:11:11.5329+00', '2027-02-03 18:11:11.5329+00');
INSERT INTO public.sheets VALUES
	('ef8e875a-773a-ea69-038d-5546413c3ffb', 'chapters/basics', '{e920a4f2-92f7-2c53-0d5b-579585ea171c,8f52d7a7-ac77-91d2-adcb-fe82c7d57247,c3c17d15-83d8-9902-7473-ea5bc0013930,c2fd3300-ab43-1745-433f-f9d0a367fc4f,b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49}'),
	('f19024d0-f8e9-bc7d-5988-74df3b97ea4c', 'questions/one', '{e920a4f2-92f7-2c53-0d5b-579585ea171c}'),
	('ad43b4c2-4fb7-00f2-7056-9dc1a3638929', 'questions/several', '{8f52d7a7-ac77-91d2-adcb-fe82c7d57247}'),
	('1cb79f81-79bd-e82c-fb9a-5ecab9f0b212', 'questions/order', '{c3c17d15-83d8-9902-7473-ea5bc0013930}'),
	('70d50432-9a6a-366f-cd60-939251387a50', 'questions/match', '{c2fd3300-ab43-1745-433f-f9d0a367fc4f}'),
	('17bcc9d0-3c54-49a1-cc8d-d0943960a4da', 'questions/typed', '{b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49}'),
	('57b50baa-46dd-03cf-1f4d-d41123a032da', 'drills/repartition-topics', '{c20d1587-45b0-8a6c-0dfb-3d50f693798d}'),
	('b54b87dc-889c-6a7e-a997-ad7a8fc4baf1', 'chapters/published', '{119bfa95-e6aa-77df-a82a-eee173a380ca}'),
	('367fc95e-b946-20be-b3a8-fcc6ab83ab47', 'questions/published-예', '{119bfa95-e6aa-77df-a82a-eee173a380ca}'),
	('c9aae555-bd60-ee8c-9055-6c317e1c9241', 'assignments/385fc23f-8f6e-49f7-a295-55826c9f21ea', '{119bfa95-e6aa-77df-a82a-eee173a380ca}'),
	('11a4bfe2-00c7-cab0-3a04-c6ee60016800', 'exams/short', '{8f52d7a7-ac77-91d2-adcb-fe82c7d57247,e920a4f2-92f7-2c53-0d5b-579585ea171c,b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49,c3c17d15-83d8-9902-7473-ea5bc0013930,119bfa95-e6aa-77df-a82a-eee173a380ca,c2fd3300-ab43-1745-433f-f9d0a367fc4f}'),
	('2c922760-e650-8fc8-7c9d-9f76cf82e95d', 'exams/diagnostic', '{e920a4f2-92f7-2c53-0d5b-579585ea171c,119bfa95-e6aa-77df-a82a-eee173a380ca,c3c17d15-83d8-9902-7473-ea5bc0013930,8f52d7a7-ac77-91d2-adcb-fe82c7d57247,c2fd3300-ab43-1745-433f-f9d0a367fc4f,b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49}');
SELECT pg_catalog.setval('public.guesses_id_seq', 1, false);
SELECT pg_catalog.setval('public.responses_id_seq', 8, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.answer_keys
    ADD CONSTRAINT answer_keys_id_version_id_key UNIQUE (id, version_id);
ALTER TABLE ONLY public.answer_keys
    ADD CONSTRAINT answer_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_learner_id_quiz_round_key UNIQUE (learner_id, quiz, round);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.classes
    ADD CONSTRAINT classes_join_code_key UNIQUE (join_code);
ALTER TABLE ONLY public.classes
    ADD CONSTRAINT classes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_key_id_key UNIQUE (key_id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY public.enrolments
    ADD CONSTRAINT enrolments_pkey PRIMARY KEY (class_id, learner_id);
ALTER TABLE ONLY public.exam_drafts
    ADD CONSTRAINT exam_drafts_pkey PRIMARY KEY (attempt_id, "position");
ALTER TABLE ONLY public.guesses
    ADD CONSTRAINT guesses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (is_the_one);
ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_history_key UNIQUE (history);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.last_good_sources
    ADD CONSTRAINT last_good_sources_pkey PRIMARY KEY (folder, path);
ALTER TABLE ONLY public.learners
    ADD CONSTRAINT learners_name_key_key UNIQUE (name_key);
ALTER TABLE ONLY public.learners
    ADD CONSTRAINT learners_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.password_links
    ADD CONSTRAINT password_links_pkey PRIMARY KEY (learner_id);
ALTER TABLE ONLY public.password_links
    ADD CONSTRAINT password_links_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.published_images
    ADD CONSTRAINT published_images_pkey PRIMARY KEY (path);
ALTER TABLE ONLY public.published_revisions
    ADD CONSTRAINT published_revisions_pkey PRIMARY KEY (path, number);
ALTER TABLE ONLY public.question_identities
    ADD CONSTRAINT question_identities_pkey PRIMARY KEY (history);
ALTER TABLE ONLY public.question_versions
    ADD CONSTRAINT question_versions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (attempt_id, "position") INCLUDE (is_right);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.sheets
    ADD CONSTRAINT sheets_pkey PRIMARY KEY (id);
CREATE INDEX assignments_class_id_idx ON public.assignments USING btree (class_id);
CREATE INDEX attempts_assignment_id_idx ON public.attempts USING btree (assignment_id) WHERE (assignment_id IS NOT NULL);
CREATE INDEX attempts_deadline_idx ON public.attempts USING btree (deadline) WHERE (is_exam AND (finished_at IS NULL));
CREATE INDEX attempts_learner_id_started_at_idx ON public.attempts USING btree (learner_id, started_at);
CREATE INDEX attempts_learner_id_started_at_idx1 ON public.attempts USING btree (learner_id, started_at) WHERE is_exam;
CREATE INDEX classes_instructor_id_idx ON public.classes USING btree (instructor_id);
CREATE INDEX enrolments_learner_id_idx ON public.enrolments USING btree (learner_id);
CREATE INDEX guesses_address_idx ON public.guesses USING btree (address);
CREATE INDEX guesses_name_hash_idx ON public.guesses USING btree (name_hash);
CREATE INDEX question_versions_history_idx ON public.question_versions USING btree (history);
CREATE INDEX reports_learner_id_idx ON public.reports USING btree (learner_id);
CREATE INDEX reports_version_id_idx ON public.reports USING btree (version_id);
CREATE INDEX responses_learner_id_item_id_answered_at_is_right_is_counte_idx ON public.responses USING btree (learner_id, item, id) INCLUDE (answered_at, is_right, is_counted);
CREATE INDEX sessions_learner_id_idx ON public.sessions USING btree (learner_id);
CREATE TRIGGER responses_are_final BEFORE UPDATE OF attempt_id, "position", version_id, response, answered_at ON public.responses FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE ONLY public.answer_keys
    ADD CONSTRAINT answer_keys_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.question_versions(id);
ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_class_id_fkey FOREIGN KEY (class_id) REFERENCES public.classes(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_assignment_id_fkey FOREIGN KEY (assignment_id) REFERENCES public.assignments(id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_sheet_id_fkey FOREIGN KEY (sheet_id) REFERENCES public.sheets(id);
ALTER TABLE ONLY public.classes
    ADD CONSTRAINT classes_instructor_id_fkey FOREIGN KEY (instructor_id) REFERENCES public.learners(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.answer_keys(id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.question_versions(id);
ALTER TABLE ONLY public.enrolments
    ADD CONSTRAINT enrolments_class_id_fkey FOREIGN KEY (class_id) REFERENCES public.classes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.enrolments
    ADD CONSTRAINT enrolments_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.exam_drafts
    ADD CONSTRAINT exam_drafts_attempt_id_fkey FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.password_links
    ADD CONSTRAINT password_links_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.published_revisions
    ADD CONSTRAINT published_revisions_author_id_fkey FOREIGN KEY (author_id) REFERENCES public.learners(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.question_versions(id);
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_attempt_id_fkey FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_key_id_version_id_fkey FOREIGN KEY (key_id, version_id) REFERENCES public.answer_keys(id, version_id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
