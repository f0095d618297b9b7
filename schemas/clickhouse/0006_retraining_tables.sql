ALTER TABLE base_predictions ADD COLUMN IF NOT EXISTS kind LowCardinality(String);

-- A model that sees another kind of page ranks its links otherwise. A merge must not let those rows replace the crawl's.
ALTER TABLE base_links ADD COLUMN IF NOT EXISTS replayed Bool,
    MODIFY ORDER BY (from_url, to_url, fetched_at, fetch_id, position, replayed);

-- The live and import rows of base_predictions, but keeping the earliest of repeats: an archive that is imported again
-- must not move its pages to another month's audit.
CREATE TABLE IF NOT EXISTS base_served_predictions (
    url_key String CODEC(ZSTD),
    fetch_id String,
    model_version LowCardinality(String),
    predicted_at DateTime64(3, 'UTC'),
    homepage Bool,
    url String CODEC(ZSTD),
    title String CODEC(ZSTD),
    earliness UInt64 MATERIALIZED bitNot(toUInt64(toUnixTimestamp64Milli(predicted_at)))
) ENGINE = ReplacingMergeTree(earliness) ORDER BY (url_key, fetch_id, model_version);

INSERT INTO base_served_predictions
SELECT url_key, fetch_id, model_version, predicted_at, homepage, url, title FROM base_predictions WHERE mode IN ('live', 'import');

-- given_at is as exact as in the topic, so that the view and training agree on which label is the newest.
CREATE TABLE IF NOT EXISTS base_labels (
    url_key String CODEC(ZSTD),
    id String,
    url String CODEC(ZSTD),
    host String CODEC(ZSTD),
    kind LowCardinality(String),
    audit Bool,
    author LowCardinality(String),
    given_at DateTime64(9, 'UTC')
) ENGINE = ReplacingMergeTree(given_at) ORDER BY (url_key, id);

CREATE TABLE IF NOT EXISTS base_model_events (
    id String,
    task LowCardinality(String),
    action LowCardinality(String),
    model_version String,
    sha256 String,
    happened_at DateTime64(9, 'UTC'),
    author String,
    note String,
    forced Bool,
    provenance String CODEC(ZSTD)
) ENGINE = ReplacingMergeTree(happened_at) ORDER BY id;
