ALTER TABLE installation
    -- Rises with each change to what is published, which tells every server to load the course again.
    ADD edition bigint NOT NULL DEFAULT 0,
    -- How the last server was started, so that `export` writes the course that it served.
    ADD content_folder text,
    ADD has_built_in boolean NOT NULL DEFAULT true;

CREATE TYPE revision_state AS ENUM ('draft', 'published', 'unpublished');

-- Every save of a page in the browser. Two saves on top of the same revision collide on the key.
CREATE TABLE published_revisions (
    path text,
    number integer CHECK (number > 0),
    state revision_state NOT NULL,
    source text NOT NULL,
    -- A hash of the file underneath, as the author last saw it.
    beneath uuid NOT NULL,
    author_id uuid REFERENCES learners ON DELETE SET NULL,
    created_at timestamptz NOT NULL DEFAULT clock(),
    PRIMARY KEY (path, number)
);

CREATE VIEW live_revisions AS
SELECT * FROM (SELECT DISTINCT ON (path) * FROM published_revisions WHERE state <> 'draft' ORDER BY path, number DESC) AS latest
WHERE state = 'published';

CREATE TABLE published_images (
    path text PRIMARY KEY,
    bytes bytea NOT NULL
);
