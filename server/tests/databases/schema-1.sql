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
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'rows of % are never changed', TG_TABLE_NAME;
END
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
CREATE TABLE public.attempts (
    id uuid NOT NULL,
    learner_id uuid NOT NULL,
    quiz text NOT NULL,
    round integer NOT NULL,
    sheet_id uuid NOT NULL,
    seed bigint NOT NULL,
    is_partial boolean NOT NULL,
    drill_level smallint,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT attempts_round_check CHECK ((round > 0))
);
CREATE TABLE public.current_keys (
    version_id uuid NOT NULL,
    key_id uuid NOT NULL
);
CREATE TABLE public.installation (
    is_the_one boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    CONSTRAINT installation_is_the_one_check CHECK (is_the_one)
);
CREATE TABLE public.last_good_sources (
    folder text NOT NULL,
    path text NOT NULL,
    source text NOT NULL
);
CREATE TABLE public.learners (
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.marks (
    response_id bigint NOT NULL,
    key_id uuid NOT NULL,
    is_right boolean NOT NULL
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
CREATE TABLE public.responses (
    id bigint NOT NULL,
    attempt_id uuid NOT NULL,
    "position" integer NOT NULL,
    version_id uuid NOT NULL,
    response jsonb NOT NULL,
    answered_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.responses ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.responses_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sessions (
    token_hash bytea NOT NULL,
    learner_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sheets (
    id uuid NOT NULL,
    quiz text NOT NULL,
    version_ids uuid[] NOT NULL
);
CREATE TABLE public.standings (
    learner_id uuid NOT NULL,
    history text NOT NULL,
    is_right boolean NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES
	(1, 'courses and answers', '2027-01-04 17:28:47.92423+00', true, '\x08d161ebe8c864a125c98b0e7c4037607bf183845486d5b0f70a0290a47038115c1570ff1465ecac09bfd5b310d75568', 21463689);
INSERT INTO public.answer_keys VALUES
	('4701a1a4-cd90-5cfb-b168-4442dba92dcc', 'e920a4f2-92f7-2c53-0d5b-579585ea171c', '{"see": "", "solution": {"kind": "choice", "right": [1], "feedback": ["MARKER-why", "", "", ""]}, "explanation": "<p>MARKER-one</p>"}', '2027-01-04 17:28:47.968718+00'),
	('434cad23-b2cc-cf47-1ff2-cdffb23dad89', '8f52d7a7-ac77-91d2-adcb-fe82c7d57247', '{"see": "", "solution": {"kind": "choice", "right": [0, 2], "feedback": ["", "", ""]}, "explanation": ""}', '2027-01-04 17:28:47.968718+00'),
	('21f995ec-5619-4a26-6184-efe2fc070320', 'c3c17d15-83d8-9902-7473-ea5bc0013930', '{"see": "", "solution": {"kind": "assigned", "slots": [2, 1, 0]}, "explanation": ""}', '2027-01-04 17:28:47.968718+00'),
	('068d3eab-b0ac-b4fa-fda5-4a51feee639c', 'c2fd3300-ab43-1745-433f-f9d0a367fc4f', '{"see": "", "solution": {"kind": "assigned", "slots": [0, 0, 1]}, "explanation": ""}', '2027-01-04 17:28:47.968718+00'),
	('a3e7cfd8-5151-c89f-f32e-6145cf5fae88', 'b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', '{"see": "", "solution": {"kind": "typed", "accepted": ["7654321"]}, "explanation": "<p>MARKER-typed</p>"}', '2027-01-04 17:28:47.968718+00'),
	('b96b62dc-5c06-b89a-ee5f-316b15d5ff34', '97ffa2b4-b99a-c571-369a-59523a6ddca4', '{"see": "<a href=\"/chapters/repartitioning\">The chapter</a>", "solution": {"kind": "choice", "right": [1], "feedback": ["This counts only <code>groupBy</code> and <code>repartition()</code>. After a key change, <code>groupByKey</code>, a join and <code>toTable</code> repartition too.", "", "This gives every key change a topic. A key change only marks the stream, and the topic comes when a later step depends on the key."]}, "explanation": "<ol class=\"steps\"><li><span class=\"place\"><b>Line 2</b> <code>.groupBy((key, loan) -&gt; loan.book())</code></span><code>groupBy</code> may change the key, so it marks the stream. That alone creates no topic.</li><li><span class=\"place\"><b>Line 3</b> <code>.reduce(Loan::latest)</code></span><code>reduce</code> depends on the key, and <code>groupBy</code> on line 2 marked the stream. This creates <code>app-KSTREAM-REDUCE-STATE-STORE-0000000002-repartition</code>.</li><li><span class=\"place\"><b>Line 5</b> <code>.flatMap((key, loan) -&gt; loan.byTag())</code></span><code>flatMap</code> marks the stream, but this mark adds no topic of its own.</li><li><span class=\"place\"><b>Line 6</b> <code>.groupBy((key, loan) -&gt; loan.library())</code></span><code>groupBy</code> may change the key, so it marks the stream. That alone creates no topic.</li><li><span class=\"place\"><b>Line 7</b> <code>.reduce(Loan::latest)</code></span><code>reduce</code> depends on the key, and <code>groupBy</code> on line 6 marked the stream. This creates <code>app-KSTREAM-REDUCE-STATE-STORE-0000000010-repartition</code>.</li><li><span class=\"place\"><b>Line 10</b> <code>.selectKey((key, loan) -&gt; loan.book())</code></span><code>selectKey</code> may change the key, so it marks the stream. That alone creates no topic.</li><li><span class=\"place\"><b>Line 14</b> <code>.count()</code></span><code>count</code> depends on the key, and <code>selectKey</code> on line 10 marked the stream. This creates <code>app-KSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</code>.</li><li>That makes 3 repartition topics.</li></ol><figure class=\"topology\"><svg role=\"img\" aria-label=\"Diagram of the topology. It is given in words below.\" viewBox=\"0 0 274 1582\" width=\"274\" height=\"1582\"><rect class=\"group\" x=\"1\" y=\"1\" width=\"272\" height=\"261\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"21\">Sub-topology 0</text><g transform=\"translate(12 33)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 104V104V128m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 153V153V177m-4-6 4 6 4-6\"/><g class=\"topic\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000000\nloans</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">loans</text><text class=\"note\" x=\"125\" y=\"32\">topic · line 1</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-KEY-SELECT-0000000001</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">groupBy</text><text class=\"note\" x=\"125\" y=\"32\">line 2</text></g><g class=\"operator minor\" transform=\"translate(0 128)\"><title>KSTREAM-FILTER-0000000005</title><rect width=\"250\" height=\"25\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">null-key filter</text></g><g class=\"internal\" transform=\"translate(0 177)\"><title>KSTREAM-SINK-0000000004\nKSTREAM-REDUCE-STATE-STORE-0000000002-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic A</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…02</text></g></g><rect class=\"group\" x=\"1\" y=\"274\" width=\"272\" height=\"494\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"294\">Sub-topology 1</text><g transform=\"translate(12 306)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 145V145V169m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 209V209V233m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 273V273V297m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 337V337V361m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 386V386V410m-4-6 4 6 4-6\"/><g class=\"internal\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000006\nKSTREAM-REDUCE-STATE-STORE-0000000002-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic A</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…02</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-REDUCE-0000000003\nKSTREAM-REDUCE-STATE-STORE-0000000002</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">reduce</text><text class=\"note\" x=\"125\" y=\"32\">line 3</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KSTREAM-REDUCE-STATE-STORE-…02</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g><g class=\"operator\" transform=\"translate(0 169)\"><title>KTABLE-TOSTREAM-0000000007</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">toStream</text><text class=\"note\" x=\"125\" y=\"32\">line 4</text></g><g class=\"operator\" transform=\"translate(0 233)\"><title>KSTREAM-FLATMAP-0000000008</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">flatMap</text><text class=\"note\" x=\"125\" y=\"32\">line 5</text></g><g class=\"operator\" transform=\"translate(0 297)\"><title>KSTREAM-KEY-SELECT-0000000009</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">groupBy</text><text class=\"note\" x=\"125\" y=\"32\">line 6</text></g><g class=\"operator minor\" transform=\"translate(0 361)\"><title>KSTREAM-FILTER-0000000013</title><rect width=\"250\" height=\"25\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">null-key filter</text></g><g class=\"internal\" transform=\"translate(0 410)\"><title>KSTREAM-SINK-0000000012\nKSTREAM-REDUCE-STATE-STORE-0000000010-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic B</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…10</text></g></g><rect class=\"group\" x=\"1\" y=\"780\" width=\"272\" height=\"494\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"800\">Sub-topology 2</text><g transform=\"translate(12 812)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 145V145V169m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 209V209V233m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 273V273V297m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 337V337V361m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 386V386V410m-4-6 4 6 4-6\"/><g class=\"internal\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000014\nKSTREAM-REDUCE-STATE-STORE-0000000010-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic B</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-REDUCE-STATE-STORE-…10</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-REDUCE-0000000011\nKSTREAM-REDUCE-STATE-STORE-0000000010</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">reduce</text><text class=\"note\" x=\"125\" y=\"32\">line 7</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KSTREAM-REDUCE-STATE-STORE-…10</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g><g class=\"operator\" transform=\"translate(0 169)\"><title>KTABLE-TOSTREAM-0000000015</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">toStream</text><text class=\"note\" x=\"125\" y=\"32\">line 8</text></g><g class=\"operator\" transform=\"translate(0 233)\"><title>KSTREAM-MAPVALUES-0000000016</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">mapValues</text><text class=\"note\" x=\"125\" y=\"32\">line 9</text></g><g class=\"operator\" transform=\"translate(0 297)\"><title>KSTREAM-KEY-SELECT-0000000017</title><rect width=\"250\" height=\"40\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">selectKey</text><text class=\"note\" x=\"125\" y=\"32\">line 10</text></g><g class=\"operator minor\" transform=\"translate(0 361)\"><title>KSTREAM-FILTER-0000000021</title><rect width=\"250\" height=\"25\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">null-key filter</text></g><g class=\"internal\" transform=\"translate(0 410)\"><title>KSTREAM-SINK-0000000020\nKSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic C</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-AGGREGATE-STATE-STORE-…18</text></g></g><rect class=\"group\" x=\"1\" y=\"1286\" width=\"272\" height=\"294\" rx=\"10\"/><text class=\"title\" x=\"12\" y=\"1306\">Sub-topology 3</text><g transform=\"translate(12 1318)\"><path class=\"edge\" d=\"M125 40V40V64m-4-6 4 6 4-6\"/><path class=\"edge\" d=\"M125 145V145V169m-4-6 4 6 4-6\"/><g class=\"internal\" transform=\"translate(0 0)\"><title>KSTREAM-SOURCE-0000000022\nKSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</title><rect width=\"250\" height=\"40\" rx=\"18\"/><text class=\"name\" x=\"125\" y=\"17\">repartition topic C</text><text class=\"note\" x=\"125\" y=\"32\">KSTREAM-AGGREGATE-STATE-STORE-…18</text></g><g class=\"operator\" transform=\"translate(0 64)\"><title>KSTREAM-AGGREGATE-0000000019\nKSTREAM-AGGREGATE-STATE-STORE-0000000018</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">count</text><text class=\"note\" x=\"125\" y=\"32\">line 14</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KSTREAM-AGGREGATE-STATE-STORE-…18</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g><g class=\"operator\" transform=\"translate(0 169)\"><title>KTABLE-SUPPRESS-0000000023\nKTABLE-SUPPRESS-STATE-STORE-0000000024</title><rect width=\"250\" height=\"81\" rx=\"4\"/><text class=\"name\" x=\"125\" y=\"17\">suppress</text><text class=\"note\" x=\"125\" y=\"32\">line 15</text><path class=\"store\" d=\"M5 40a120 3 0 0 1 240 0v33a120 3 0 0 1-240 0za120 3 0 0 0 240 0\"/><text class=\"label\" x=\"125\" y=\"57\">KTABLE-SUPPRESS-STATE-STORE-…24</text><text class=\"note\" x=\"125\" y=\"70\">store with changelog</text></g></g></svg><details><summary>The diagram in words</summary><p>Sub-topology 0</p><ol><li>Reads the topic <code>loans</code>.</li><li><code>groupBy</code>.</li><li><code>null-key filter</code>.</li><li>Writes the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000002-repartition</code>.</li></ol><p>Sub-topology 1</p><ol><li>Reads the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000002-repartition</code>.</li><li><code>reduce</code>, using <code>KSTREAM-REDUCE-STATE-STORE-0000000002</code> (store with changelog).</li><li><code>toStream</code>.</li><li><code>flatMap</code>.</li><li><code>groupBy</code>.</li><li><code>null-key filter</code>.</li><li>Writes the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000010-repartition</code>.</li></ol><p>Sub-topology 2</p><ol><li>Reads the repartition topic <code>app-KSTREAM-REDUCE-STATE-STORE-0000000010-repartition</code>.</li><li><code>reduce</code>, using <code>KSTREAM-REDUCE-STATE-STORE-0000000010</code> (store with changelog).</li><li><code>toStream</code>.</li><li><code>mapValues</code>.</li><li><code>selectKey</code>.</li><li><code>null-key filter</code>.</li><li>Writes the repartition topic <code>app-KSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</code>.</li></ol><p>Sub-topology 3</p><ol><li>Reads the repartition topic <code>app-KSTREAM-AGGREGATE-STATE-STORE-0000000018-repartition</code>.</li><li><code>count</code>, using <code>KSTREAM-AGGREGATE-STATE-STORE-0000000018</code> (store with changelog).</li><li><code>suppress</code>, using <code>KTABLE-SUPPRESS-STATE-STORE-0000000024</code> (store with changelog).</li></ol></details></figure><p class=\"open\"><a href=\"/playground?s=nZDLTsMwEEV_JcrKkUoktgV10SKKxGOTChaUhRNPUquOJxrbisLXM3mWBUIIy4sZ3-vjuX6P86CNAkpvM0_aVqvoCaXdOE8ga3GMDXfuGCdHG_FKK8LQbDshztCtol5MoqvNUKQ54lkks5NAhQJET1uvjfTg_Cx5zEb8fFCy_iybn6ndQVYX7G8DGJ2TpO5_M9SyeZUmgJvsrfane21h1h0YKPwj_CX7NGRv3vclqLTHiQxIgUvHnxbJCBkOl6uttgpbUBzxoGt4G1qXYpnpT-786QX3JDnU6O_XXSDpNVo2PWAgJ66TBVdgsH7J6ELTEDgnsqngwVjXZnxmZ9Bx_gv5m20byhJoh7bUFd_JmatAceTkJl7F0_74Ag\">Open in the playground</a></p>"}', '2027-01-04 17:28:48.134196+00');
INSERT INTO public.attempts VALUES
	('2be734e9-8bd3-46ec-90d4-67e8bdb04aae', '16a659d2-baad-9cbe-165f-21189ddd1938', 'chapters/basics', 1, 'ef8e875a-773a-ea69-038d-5546413c3ffb', -6853819512461694881, false, NULL, '2027-01-04 17:28:48.037481+00'),
	('3cb6a46e-ac8d-42a6-80b4-3a930cb92fff', '16a659d2-baad-9cbe-165f-21189ddd1938', 'chapters/basics', 2, 'ef8e875a-773a-ea69-038d-5546413c3ffb', 5362764397501005254, false, NULL, '2027-01-04 17:28:48.064128+00'),
	('541f1b47-8f0c-408f-b8c2-60f4740c9d2f', '16a659d2-baad-9cbe-165f-21189ddd1938', 'drills/repartition-topics', 1, '963eea90-bbf3-6ca1-771c-c8dee4180371', 9176951367272038824, false, 1, '2027-01-04 17:28:48.134196+00');
INSERT INTO public.current_keys VALUES
	('e920a4f2-92f7-2c53-0d5b-579585ea171c', '4701a1a4-cd90-5cfb-b168-4442dba92dcc'),
	('8f52d7a7-ac77-91d2-adcb-fe82c7d57247', '434cad23-b2cc-cf47-1ff2-cdffb23dad89'),
	('c3c17d15-83d8-9902-7473-ea5bc0013930', '21f995ec-5619-4a26-6184-efe2fc070320'),
	('c2fd3300-ab43-1745-433f-f9d0a367fc4f', '068d3eab-b0ac-b4fa-fda5-4a51feee639c'),
	('b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', 'a3e7cfd8-5151-c89f-f32e-6145cf5fae88'),
	('97ffa2b4-b99a-c571-369a-59523a6ddca4', 'b96b62dc-5c06-b89a-ee5f-316b15d5ff34');
INSERT INTO public.installation VALUES
	(true, '887d736c-06b2-4896-889d-c3d0bc54926d');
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
	('16a659d2-baad-9cbe-165f-21189ddd1938', '2027-01-04 17:28:48.037481+00');
INSERT INTO public.marks VALUES
	(1, '4701a1a4-cd90-5cfb-b168-4442dba92dcc', false),
	(2, 'a3e7cfd8-5151-c89f-f32e-6145cf5fae88', true),
	(3, '4701a1a4-cd90-5cfb-b168-4442dba92dcc', true),
	(4, '434cad23-b2cc-cf47-1ff2-cdffb23dad89', false),
	(5, '21f995ec-5619-4a26-6184-efe2fc070320', false),
	(6, 'b96b62dc-5c06-b89a-ee5f-316b15d5ff34', false);
INSERT INTO public.question_versions VALUES
	('e920a4f2-92f7-2c53-0d5b-579585ea171c', 'one', '{"body": "", "input": {"kind": "choice", "options": ["wrong", "right", "also wrong", "still wrong"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": false}, "title": "One?"}', '2027-01-04 17:28:47.968718+00'),
	('8f52d7a7-ac77-91d2-adcb-fe82c7d57247', 'several', '{"body": "", "input": {"kind": "choice", "options": ["first", "third", "second"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": true}, "title": "Several?"}', '2027-01-04 17:28:47.968718+00'),
	('c3c17d15-83d8-9902-7473-ea5bc0013930', 'order', '{"body": "", "input": {"kind": "order", "items": ["late", "middle", "early"]}, "title": "In order?"}', '2027-01-04 17:28:47.968718+00'),
	('c2fd3300-ab43-1745-433f-f9d0a367fc4f', 'match', '{"body": "", "input": {"kind": "match", "rows": ["sea", "sky", "grass"], "values": ["blue", "green"]}, "title": "Match?"}', '2027-01-04 17:28:47.968718+00'),
	('b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', 'typed', '{"body": "", "input": {"kind": "typed", "is_number": true}, "title": "How many?"}', '2027-01-04 17:28:47.968718+00'),
	('97ffa2b4-b99a-c571-369a-59523a6ddca4', 'drill/repartition-topics', '{"body": "<pre tabindex=\"0\"><code><i></i>builder.&lt;<span class=\"t\">String</span>, <span class=\"t\">Loan</span>&gt;<span class=\"f\">stream</span>(<span class=\"s\">&quot;loans&quot;</span>)\n<i></i>    .<span class=\"f\">groupBy</span>((key, loan) -&gt; loan.<span class=\"f\">book</span>())\n<i></i>    .<span class=\"f\">reduce</span>(<span class=\"t\">Loan</span>::latest)\n<i></i>    .<span class=\"f\">toStream</span>()\n<i></i>    .<span class=\"f\">flatMap</span>((key, loan) -&gt; loan.<span class=\"f\">byTag</span>())\n<i></i>    .<span class=\"f\">groupBy</span>((key, loan) -&gt; loan.<span class=\"f\">library</span>())\n<i></i>    .<span class=\"f\">reduce</span>(<span class=\"t\">Loan</span>::latest)\n<i></i>    .<span class=\"f\">toStream</span>()\n<i></i>    .<span class=\"f\">mapValues</span>(<span class=\"t\">Loan</span>::withFine)\n<i></i>    .<span class=\"f\">selectKey</span>((key, loan) -&gt; loan.<span class=\"f\">book</span>())\n<i></i>    .<span class=\"f\">groupByKey</span>(<span class=\"t\">Grouped</span>.<span class=\"f\">with</span>(<span class=\"t\">Serdes</span>.<span class=\"f\">String</span>(), loanSerde))\n<i></i>    .<span class=\"f\">windowedBy</span>(<span class=\"t\">TimeWindows</span>.<span class=\"f\">ofSizeWithNoGrace</span>(\n<i></i>        <span class=\"t\">Duration</span>.<span class=\"f\">ofHours</span>(<span class=\"n\">1</span>)))\n<i></i>    .<span class=\"f\">count</span>()\n<i></i>    .<span class=\"f\">suppress</span>(<span class=\"t\">Suppressed</span>.<span class=\"f\">untilWindowCloses</span>(\n<i></i>        <span class=\"t\">Suppressed</span>.BufferConfig.<span class=\"f\">unbounded</span>()));</code></pre>", "input": {"kind": "choice", "options": ["2", "3", "4"], "arrangement": {"shuffled": {"pinned": 0}}, "takes_several": false}, "title": "How many repartition topics does this create?"}', '2027-01-04 17:28:48.134196+00');
INSERT INTO public.responses OVERRIDING SYSTEM VALUE VALUES
	(1, '2be734e9-8bd3-46ec-90d4-67e8bdb04aae', 0, 'e920a4f2-92f7-2c53-0d5b-579585ea171c', '{"chosen": [0]}', '2027-01-04 17:28:48.037481+00'),
	(2, '2be734e9-8bd3-46ec-90d4-67e8bdb04aae', 4, 'b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49', '{"text": "7654321"}', '2027-01-04 17:28:48.052691+00'),
	(3, '3cb6a46e-ac8d-42a6-80b4-3a930cb92fff', 0, 'e920a4f2-92f7-2c53-0d5b-579585ea171c', '{"chosen": [1]}', '2027-01-04 17:28:48.074536+00'),
	(4, '3cb6a46e-ac8d-42a6-80b4-3a930cb92fff', 1, '8f52d7a7-ac77-91d2-adcb-fe82c7d57247', '{"chosen": [1]}', '2027-01-04 17:28:48.084349+00'),
	(5, '2be734e9-8bd3-46ec-90d4-67e8bdb04aae', 2, 'c3c17d15-83d8-9902-7473-ea5bc0013930', '{"assigned": [0, 1, 2]}', '2027-01-04 17:28:48.094312+00'),
	(6, '541f1b47-8f0c-408f-b8c2-60f4740c9d2f', 0, '97ffa2b4-b99a-c571-369a-59523a6ddca4', '{"chosen": [0]}', '2027-01-04 17:28:48.134196+00');
INSERT INTO public.sessions VALUES
	('\xcc797a5ad3abc14b1efb095786637cadc694580a88d480926fc54a074bd527c3', '16a659d2-baad-9cbe-165f-21189ddd1938', '2027-01-04 17:28:48.037481+00');
INSERT INTO public.sheets VALUES
	('ef8e875a-773a-ea69-038d-5546413c3ffb', 'chapters/basics', '{e920a4f2-92f7-2c53-0d5b-579585ea171c,8f52d7a7-ac77-91d2-adcb-fe82c7d57247,c3c17d15-83d8-9902-7473-ea5bc0013930,c2fd3300-ab43-1745-433f-f9d0a367fc4f,b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49}'),
	('17bcc9d0-3c54-49a1-cc8d-d0943960a4da', 'questions/typed', '{b1b7e99e-a0c2-6a53-0853-fd35dd1a8e49}'),
	('1cb79f81-79bd-e82c-fb9a-5ecab9f0b212', 'questions/order', '{c3c17d15-83d8-9902-7473-ea5bc0013930}'),
	('ad43b4c2-4fb7-00f2-7056-9dc1a3638929', 'questions/several', '{8f52d7a7-ac77-91d2-adcb-fe82c7d57247}'),
	('70d50432-9a6a-366f-cd60-939251387a50', 'questions/match', '{c2fd3300-ab43-1745-433f-f9d0a367fc4f}'),
	('f19024d0-f8e9-bc7d-5988-74df3b97ea4c', 'questions/one', '{e920a4f2-92f7-2c53-0d5b-579585ea171c}'),
	('963eea90-bbf3-6ca1-771c-c8dee4180371', 'drills/repartition-topics', '{97ffa2b4-b99a-c571-369a-59523a6ddca4}');
INSERT INTO public.standings VALUES
	('16a659d2-baad-9cbe-165f-21189ddd1938', 'typed', true),
	('16a659d2-baad-9cbe-165f-21189ddd1938', 'one', true),
	('16a659d2-baad-9cbe-165f-21189ddd1938', 'several', false),
	('16a659d2-baad-9cbe-165f-21189ddd1938', 'order', false),
	('16a659d2-baad-9cbe-165f-21189ddd1938', 'drill/repartition-topics', false);
SELECT pg_catalog.setval('public.responses_id_seq', 6, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.answer_keys
    ADD CONSTRAINT answer_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_learner_id_quiz_round_key UNIQUE (learner_id, quiz, round);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_key_id_key UNIQUE (key_id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (is_the_one);
ALTER TABLE ONLY public.last_good_sources
    ADD CONSTRAINT last_good_sources_pkey PRIMARY KEY (folder, path);
ALTER TABLE ONLY public.learners
    ADD CONSTRAINT learners_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (response_id);
ALTER TABLE ONLY public.question_identities
    ADD CONSTRAINT question_identities_pkey PRIMARY KEY (history);
ALTER TABLE ONLY public.question_versions
    ADD CONSTRAINT question_versions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_attempt_id_position_key UNIQUE (attempt_id, "position");
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.sheets
    ADD CONSTRAINT sheets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (learner_id, history);
CREATE INDEX attempts_learner_id_started_at_idx ON public.attempts USING btree (learner_id, started_at);
CREATE INDEX question_versions_history_idx ON public.question_versions USING btree (history);
CREATE INDEX sessions_learner_id_idx ON public.sessions USING btree (learner_id);
CREATE TRIGGER responses_are_final BEFORE UPDATE ON public.responses FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE ONLY public.answer_keys
    ADD CONSTRAINT answer_keys_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.question_versions(id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_sheet_id_fkey FOREIGN KEY (sheet_id) REFERENCES public.sheets(id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.answer_keys(id);
ALTER TABLE ONLY public.current_keys
    ADD CONSTRAINT current_keys_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.question_versions(id);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.answer_keys(id);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_response_id_fkey FOREIGN KEY (response_id) REFERENCES public.responses(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_attempt_id_fkey FOREIGN KEY (attempt_id) REFERENCES public.attempts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.question_versions(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_learner_id_fkey FOREIGN KEY (learner_id) REFERENCES public.learners(id) ON DELETE CASCADE;
