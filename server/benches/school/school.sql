-- Copies the guests' attempts to the accounts that school.rs describes. Names in braces are filled in there.
SET session_replication_role = replica;

CREATE TEMPORARY TABLE people AS
SELECT gen_random_uuid() AS id, (place - 1)::integer AS number, decode(hash, 'hex') AS token_hash
FROM unnest(string_to_array('{hashes}', ',')) WITH ORDINALITY AS given (hash, place);
INSERT INTO learners (id, name, name_key, zone, exam_date)
SELECT id, 'Learner ' || number, 'learner ' || number, 'Europe/Berlin', current_date + 30 FROM people;
INSERT INTO sessions (token_hash, learner_id, expires_at) SELECT token_hash, id, now() + interval '1 day' FROM people;
INSERT INTO enrolments SELECT classes.id, people.id FROM classes, people WHERE number BETWEEN 1 AND {last_in_class};

CREATE TEMPORARY TABLE copies AS
SELECT gen_random_uuid() AS id, people.id AS learner_id, rounds.round, model.id AS model_id, quiz, sheet_id, seed,
       now() - (rounds.total - rounds.round + random()) * interval '6 days' AS at
FROM people,
     LATERAL (SELECT round, total FROM (SELECT CASE WHEN number = 0 THEN 53 WHEN number <= {last_in_class} THEN 3 ELSE 1 END AS total) AS own,
                                       generate_series(1, total) AS round) AS rounds,
     (SELECT *, row_number() OVER (PARTITION BY quiz) - 1 AS place FROM attempts) AS model
WHERE place = abs(hashtext(concat(quiz, number, rounds.round))::bigint) % {models}
  AND (number <= {last_in_class} OR quiz !~ '^chapters/' AND hashtext(concat(number, quiz)) % 2 = 0);
INSERT INTO attempts (id, learner_id, quiz, round, sheet_id, seed, is_partial, started_at)
SELECT id, learner_id, quiz, round, sheet_id, seed, false, at FROM copies ORDER BY at;
-- In order of time, so that one learner's rows lie scattered as they would.
INSERT INTO responses (attempt_id, position, version_id, response, answered_at, learner_id, item, key_id, is_right)
SELECT copies.id, position, version_id, response, at, copies.learner_id, item, key_id, is_right
FROM copies JOIN responses ON attempt_id = model_id ORDER BY at;
SELECT count(replay_standings(learner_id, items))
FROM (SELECT learner_id, array_agg(DISTINCT item) AS items FROM responses GROUP BY learner_id) AS logs;
