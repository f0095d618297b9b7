-- Only a page's newest reading is kept: that of its last fetch, and of several, the last made.
-- The columns name_spellings and name_forms are those of warehouse.NameKeys.
CREATE TABLE IF NOT EXISTS base_profiles (
    url_key String CODEC(ZSTD),
    fetched_at DateTime64(3, 'UTC'),
    read_at DateTime64(9, 'UTC'),
    profile_model LowCardinality(String),
    publications_model LowCardinality(String),
    citation_model LowCardinality(String),
    name String CODEC(ZSTD),
    name_spellings Array(String) CODEC(ZSTD),
    name_forms Array(String) CODEC(ZSTD),
    name_middle LowCardinality(String),
    name_words Array(String) CODEC(ZSTD),
    position LowCardinality(String),
    affiliation String CODEC(ZSTD),
    institution String CODEC(ZSTD),
    country LowCardinality(String),
    orcid String CODEC(ZSTD),
    dblp String CODEC(ZSTD),
    scholar String CODEC(ZSTD),
    pronouns LowCardinality(String),
    alternate_keys Array(String) CODEC(ZSTD),
    own_site String CODEC(ZSTD),
    sites Array(String) CODEC(ZSTD),
    list_id String,
    list_size UInt32,
    list_signed Bool,
    list_regulars Array(String) CODEC(ZSTD),
    recency UInt128 MATERIALIZED bitShiftLeft(toUInt128(toUnixTimestamp64Milli(fetched_at)), 64) + toUInt128(toUnixTimestamp64Nano(read_at))
) ENGINE = ReplacingMergeTree(recency) ORDER BY url_key;

-- A list is named by its content, so a page that is read again adds rows only if its list has changed.
CREATE TABLE IF NOT EXISTS base_entries (
    url_key String CODEC(ZSTD),
    list_id String CODEC(ZSTD),
    place UInt32,
    fetched_at DateTime64(3, 'UTC'),
    title_key String,
    variant UInt32,
    text String CODEC(ZSTD),
    section String CODEC(ZSTD),
    title String CODEC(ZSTD),
    author_names Array(Tuple(given String, particle String, family String, suffix String)) CODEC(ZSTD),
    author_words Array(String) CODEC(ZSTD),
    coauthors_only Bool,
    more_authors Bool,
    venue String CODEC(ZSTD),
    year UInt16,
    volume String CODEC(ZSTD),
    issue String CODEC(ZSTD),
    pages String CODEC(ZSTD),
    publisher String CODEC(ZSTD),
    location String CODEC(ZSTD),
    editor_names Array(Tuple(given String, particle String, family String, suffix String)) CODEC(ZSTD),
    note String CODEC(ZSTD),
    doi String CODEC(ZSTD),
    arxiv_id String CODEC(ZSTD),
    pdf_url String CODEC(ZSTD),
    paper_keys Array(String) CODEC(ZSTD),
    earliness UInt64 MATERIALIZED bitNot(toUInt64(toUnixTimestamp64Milli(fetched_at)))
) ENGINE = ReplacingMergeTree(earliness) ORDER BY (url_key, list_id, place);

-- Where a URL last led: by a redirect, or as a page that names its PDF. Unlike outcomes, these rows do not expire.
CREATE TABLE IF NOT EXISTS base_leads (
    url_key String CODEC(ZSTD),
    to_key String CODEC(ZSTD),
    seen_at DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree(seen_at) ORDER BY url_key;

-- SQL cannot make a target's key, but the target's own outcome has it.
INSERT INTO base_leads
SELECT o.url_key, t.url_key, o.decided_at
FROM base_outcomes AS o
JOIN (
    SELECT DISTINCT url, url_key FROM base_outcomes
    WHERE url IN (SELECT targets[1] FROM base_outcomes WHERE page_status = 'moved')
) AS t ON t.url = o.targets[1]
WHERE o.page_status = 'moved';

INSERT INTO base_leads SELECT from_key, to_key, fetched_at FROM base_links WHERE kind = 'own-document';

ALTER TABLE base_searches
    ADD COLUMN IF NOT EXISTS name_spellings Array(String) CODEC(ZSTD),
    ADD COLUMN IF NOT EXISTS name_forms Array(String) CODEC(ZSTD),
    ADD COLUMN IF NOT EXISTS name_middle LowCardinality(String);
