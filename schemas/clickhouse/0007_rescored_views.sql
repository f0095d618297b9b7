-- Re-scoring changes a page's verdict. It does not change where the page came from, or how the crawl ranked its links.

CREATE OR REPLACE VIEW base_pages AS (
    WITH
        concat(p.fetched_at, p.predicted_at, p.model_version, p.fetch_id) AS recency,
        concat(p.fetched_at, p.mode = 'replay', p.origin_kind, p.origin) AS age
    SELECT url_key, argMax(p.url, recency) AS url, argMax(p.host, recency) AS host,
        argMax(p.homepage, recency) AS homepage, argMax(p.probability, recency) AS probability,
        argMax(p.title, recency) AS title, argMax(p.fingerprint, recency) AS fingerprint, argMax(p.copy_key, recency) AS copy_key,
        argMax(p.model_version, recency) AS model_version, max(p.fetched_at) AS fetched_at,
        min(p.fetched_at) AS first_seen, argMin(p.origin_kind, age) AS origin_kind, argMin(p.origin, age) AS origin,
        argMax(p.kind, recency) AS kind
    FROM base_predictions AS p
    WHERE mode != 'shadow'
    GROUP BY url_key
) COMMENT 'Internal: the newest prediction for each page.';

CREATE OR REPLACE VIEW pages (
    url String COMMENT 'The spelling last fetched.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    host String COMMENT 'The host name in the URL.',
    homepage Bool COMMENT 'Whether the classifier takes it for a homepage.',
    probability Float64 COMMENT 'That it is a homepage.',
    title String COMMENT 'The title of the page.',
    fingerprint String COMMENT 'A hash of the visible text, the same for copies.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When its content was last downloaded.',
    first_seen DateTime64(3, 'UTC') COMMENT 'When it was first fetched.',
    origin_kind String COMMENT 'The kind of input that first led here: name, title, url, seed or warc.',
    origin String COMMENT 'That name, title, URL or archive.',
    model_version String COMMENT 'The classifier that judged it.',
    kind String COMMENT 'What it takes the page for, such as homepage, publications or lab. Empty if it named no kind.'
) AS (
    SELECT url, url_key, host, homepage, probability, title, fingerprint, fetched_at, first_seen, origin_kind, origin, model_version, kind
    FROM base_pages
) COMMENT 'One row per page, with its newest prediction.';

CREATE OR REPLACE VIEW links (
    from_url String COMMENT 'The page.',
    to_url String COMMENT 'Where the link leads.',
    anchor String COMMENT 'The text of the link. Of several links to one URL, that with the highest priority, then the first.',
    kind String COMMENT 'page, document, maybe-document, own-document or asset.',
    priority UInt32 COMMENT 'From 0 to 100. Higher is fetched first.',
    from_key String COMMENT 'The url_key of from_url.',
    to_key String COMMENT 'The url_key of to_url.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When the page was last fetched.',
    first_seen DateTime64(3, 'UTC') COMMENT 'The first fetch that showed the link.',
    origin_kind String COMMENT 'The kind of input that first led here: name, title, url, seed or warc.',
    origin String COMMENT 'That name, title, URL or archive.'
) AS (
    WITH
        newest_fetches AS (
            SELECT argMax(sipHash64(fetch_id, fetched_at), concat(fetched_at, leftPad(toString(sequence), 20, '0'), fetch_id))
            FROM base_link_sources
            GROUP BY url_key
        ),
        sipHash64(l.fetch_id, l.fetched_at) IN newest_fetches AS is_current,
        is_current * 1e13 - l.replayed * 1e12 + l.priority * 1e9 - l.position AS merit,
        concat(l.fetched_at, l.replayed, l.origin_kind, l.origin) AS age
    SELECT from_url, to_url, argMax(l.anchor, merit) AS anchor, argMax(l.kind, merit) AS kind, argMax(l.priority, merit) AS priority,
        any(l.from_key) AS from_key, any(l.to_key) AS to_key, max(l.fetched_at) AS fetched_at,
        min(l.fetched_at) AS first_seen, argMin(l.origin_kind, age) AS origin_kind, argMin(l.origin, age) AS origin
    FROM base_links AS l
    GROUP BY from_url, to_url
    HAVING max(is_current)
) COMMENT 'One row per page and URL that it linked to when last fetched.';
