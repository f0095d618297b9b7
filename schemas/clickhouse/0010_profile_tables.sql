-- Only a page's newest reading is kept: that of its last fetch, then of its last verdict, then the last made.
-- The columns name_spellings and name_forms are those of warehouse.NameKeys.
CREATE TABLE IF NOT EXISTS base_profiles (
    url_key String CODEC(ZSTD),
    fetched_at DateTime64(3, 'UTC'),
    predicted_at DateTime64(3, 'UTC'),
    read_at DateTime64(3, 'UTC'),
    url String CODEC(ZSTD),
    homepage Bool,
    kind LowCardinality(String),
    fingerprint String,
    profile_model LowCardinality(String),
    publications_model LowCardinality(String),
    citation_model LowCardinality(String),
    name String CODEC(ZSTD),
    name_spellings Array(String) CODEC(ZSTD),
    name_forms Array(String) CODEC(ZSTD),
    name_middle LowCardinality(String),
    signatures Array(String) CODEC(ZSTD),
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
    wide_site String CODEC(ZSTD),
    sites Array(String) CODEC(ZSTD),
    list_id String,
    list_size UInt32,
    list_signed Bool,
    list_regulars Array(String) CODEC(ZSTD),
    recency UInt128 MATERIALIZED bitShiftLeft(toUInt128(toUnixTimestamp64Milli(fetched_at)), 84)
        + bitShiftLeft(toUInt128(toUnixTimestamp64Milli(predicted_at)), 42) + toUInt128(toUnixTimestamp64Milli(read_at)),
    -- Identifies the page, and is least for the shortest URL.
    page UInt64 MATERIALIZED bitShiftLeft(toUInt64(least(length(url_key), 4095)), 52) + bitShiftRight(sipHash64(url_key), 12),
    -- If a homepage asks for a hash that another offers, they are one researcher's. Most are of a place and a name.
    records Array(String) ALIAS arrayFilter(record -> record != '', [orcid, dblp, scholar]),
    -- These are alike on both sides: the same text under the same name or none, and two pages that each give the other as an alternate.
    mutual Array(UInt64) ALIAS arrayConcat(
        if(fingerprint = '', [], [sipHash64(fingerprint, name_spellings)]),
        arrayMap(other -> sipHash64(least(other, url_key), greatest(other, url_key)), alternate_keys)
    ),
    offers Array(UInt64) MATERIALIZED arrayConcat(mutual, [sipHash64(own_site)], arrayFlatten(arrayMap(
        place -> arrayMap(n -> sipHash64(place, n), name_spellings), arrayConcat(arrayDistinct(['site ' || own_site, 'site ' || wide_site]), [url_key], records)
    ))),
    -- A page at the top of the same site needs no name, if it has none that can be compared with one in Latin letters.
    asks Array(UInt64) MATERIALIZED arrayConcat(mutual, if(match(arrayStringConcat(name_spellings), '[a-z]'), [], [sipHash64(own_site)]), arrayFlatten(arrayMap(
        place -> arrayMap(n -> sipHash64(place, n), name_forms), arrayConcat(arrayMap(site -> 'site ' || site, sites), alternate_keys, records)
    )))
) ENGINE = ReplacingMergeTree(recency) ORDER BY url_key;

-- A list is named by its content, so a page that is read again adds rows only if its list has changed.
CREATE TABLE IF NOT EXISTS base_entries (
    url_key String CODEC(ZSTD),
    list_id String CODEC(ZSTD),
    place UInt32,
    fetched_at DateTime64(3, 'UTC'),
    mode LowCardinality(String),
    origin_kind LowCardinality(String),
    origin String CODEC(ZSTD),
    title_key String,
    venue_key String CODEC(ZSTD),
    variants Array(String) CODEC(ZSTD),
    text String CODEC(ZSTD),
    section String CODEC(ZSTD),
    title String CODEC(ZSTD),
    author_names Array(Tuple(given String, particle String, family String, suffix String)) CODEC(ZSTD),
    author_keys Array(String) CODEC(ZSTD),
    absent_regulars Array(String) CODEC(ZSTD),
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
