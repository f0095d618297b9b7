CREATE VIEW IF NOT EXISTS labels (
    url String COMMENT 'The spelling that was labelled.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    host String COMMENT 'The host name in the URL.',
    kind String COMMENT 'homepage, another kind of page, or not-homepage.',
    homepage Bool COMMENT 'Whether the kind is homepage.',
    audit Bool COMMENT 'Whether the label was given through an audit, or corrects one that was.',
    author String COMMENT 'Who gave it.',
    given_at DateTime64(9, 'UTC') COMMENT 'When it was given.'
) AS (
    WITH concat(l.given_at, l.id) AS recency
    SELECT argMax(l.url, recency) AS url, url_key, argMax(l.host, recency) AS host, argMax(l.kind, recency) AS kind,
        toBool(kind = 'homepage') AS homepage, toBool(maxIf(recency, l.audit) > maxIf(recency, l.kind = '')) AS audit,
        argMax(l.author, recency) AS author, max(l.given_at) AS given_at
    FROM base_labels AS l FINAL
    GROUP BY url_key
    HAVING kind != ''
) COMMENT 'One row per labelled page, with its newest label, unless that was withdrawn.';

CREATE VIEW IF NOT EXISTS models (
    id String COMMENT 'Identifies the event.',
    happened_at DateTime64(9, 'UTC') COMMENT 'When it happened.',
    task String COMMENT 'What the model is for: homepage.',
    action String COMMENT 'add, promote, roll-back, start-shadow or stop-shadow.',
    model_version String COMMENT 'The model. For a roll-back, the one that serves afterwards.',
    sha256 String COMMENT 'The name of its file in the blob store, or empty.',
    forced Bool COMMENT 'Whether a promotion overrode the held-out labels.',
    author String COMMENT 'Who did it.',
    note String COMMENT 'What they said of it.',
    provenance String COMMENT 'JSON: the data, ranges, seed and options that it was trained with, or empty.'
) AS (
    SELECT id, happened_at, task, action, model_version, sha256, forced, author, note, provenance
    FROM base_model_events FINAL
) COMMENT 'One row per event in the history of the models.';

CREATE VIEW IF NOT EXISTS predictions (
    url String COMMENT 'The spelling that was fetched.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    host String COMMENT 'The host name in the URL.',
    fetch_id String COMMENT 'Identifies the fetch.',
    model_version String COMMENT 'The classifier that judged it.',
    mode String COMMENT 'live, import, replay or shadow. Of several verdicts by one version, the newest outside shadow counts.',
    homepage Bool COMMENT 'Whether it took the page for a homepage.',
    probability Float64 COMMENT 'That it is a homepage.',
    kind String COMMENT 'What it took the page for. Empty if it named no kind.',
    title String COMMENT 'The title of the page.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When the page was downloaded.',
    predicted_at DateTime64(3, 'UTC') COMMENT 'When it was judged.',
    origin_kind String COMMENT 'The kind of input that led to the fetch: name, title, url, seed or warc.',
    origin String COMMENT 'That name, title, URL or archive.'
) AS (
    WITH concat(p.mode != 'shadow', p.fetched_at, p.predicted_at, p.mode) AS merit
    SELECT argMax(p.url, merit) AS url, url_key, argMax(p.host, merit) AS host, fetch_id, model_version, argMax(p.mode, merit) AS mode,
        argMax(p.homepage, merit) AS homepage, argMax(p.probability, merit) AS probability, argMax(p.kind, merit) AS kind,
        argMax(p.title, merit) AS title, argMax(p.fetched_at, merit) AS fetched_at, argMax(p.predicted_at, merit) AS predicted_at,
        argMax(p.origin_kind, merit) AS origin_kind, argMax(p.origin, merit) AS origin
    FROM base_predictions AS p
    GROUP BY url_key, fetch_id, model_version
) COMMENT 'One row per fetch of a page and version that judged it, in any mode.';

CREATE VIEW IF NOT EXISTS disagreements (
    url String COMMENT 'The spelling that was fetched.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    title String COMMENT 'The title of the page.',
    versions Array(String) COMMENT 'Both versions. Choose a pair, in either order, with hasAll.',
    version_a String COMMENT 'The version that sorts first.',
    homepage_a Bool COMMENT 'Whether it took the page for a homepage.',
    probability_a Float64 COMMENT 'Its probability of a homepage.',
    kind_a String COMMENT 'What it took the page for.',
    version_b String COMMENT 'The other version.',
    homepage_b Bool COMMENT 'Whether it took the page for a homepage.',
    probability_b Float64 COMMENT 'Its probability of a homepage.',
    kind_b String COMMENT 'What it took the page for.',
    label String COMMENT 'The kind in labels, or empty.',
    fetch_id String COMMENT 'The newest fetch that both have judged.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When that was downloaded.'
) AS (
    WITH
        contested AS (
            SELECT * FROM predictions
            WHERE url_key IN (
                SELECT url_key FROM base_predictions GROUP BY url_key HAVING min(homepage) != max(homepage)
            )
        ),
        pairs AS (
            SELECT a.url AS url, a.url_key AS url_key, a.title AS title, a.fetch_id AS fetch_id, a.fetched_at AS fetched_at,
                a.model_version AS version_a, a.homepage AS homepage_a, a.probability AS probability_a, a.kind AS kind_a,
                b.model_version AS version_b, b.homepage AS homepage_b, b.probability AS probability_b, b.kind AS kind_b
            FROM contested AS a
            JOIN contested AS b ON b.url_key = a.url_key AND b.fetch_id = a.fetch_id
            WHERE version_a < version_b
            ORDER BY fetched_at DESC, fetch_id
            LIMIT 1 BY url_key, version_a, version_b
        )
    SELECT p.url AS url, p.url_key AS url_key, title, [version_a, version_b] AS versions,
        version_a, homepage_a, probability_a, kind_a, version_b, homepage_b, probability_b, kind_b, l.kind AS label, fetch_id, fetched_at
    FROM pairs AS p
    LEFT ANY JOIN labels AS l ON l.url_key = p.url_key
    WHERE homepage_a != homepage_b
    SETTINGS join_use_nulls = 0
) COMMENT 'One row per page and pair of versions, of which only one takes it for a homepage.';
