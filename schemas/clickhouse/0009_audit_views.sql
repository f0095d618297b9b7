-- The hash and the rule for sampled are those of audit.Sampled, and can never change.
CREATE VIEW IF NOT EXISTS base_audit_population AS (
    WITH concat(p.predicted_at, p.fetch_id, p.model_version) AS age
    SELECT url_key, toStartOfMonth(min(p.predicted_at)) AS month, argMin(p.url, age) AS url, argMin(p.title, age) AS title,
        argMin(p.model_version, age) AS model_version,
        reinterpretAsUInt64(SHA256(concat('gleaner-audit ', url_key))) AS draw, draw % 10 = 0 AS sampled
    FROM base_served_predictions AS p
    WHERE url_key IN (SELECT url_key FROM base_served_predictions WHERE homepage)
    GROUP BY url_key
    HAVING argMin(p.homepage, age)
) COMMENT 'Internal: the pages that were taken for homepages when first classified.';

CREATE VIEW IF NOT EXISTS audit (
    month Date COMMENT 'The first day of the month, in UTC, in which the page was first classified.',
    url String COMMENT 'The spelling that was classified.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    title String COMMENT 'The title that the page had.',
    model_version String COMMENT 'The classifier that took it for a homepage.',
    draw UInt64 COMMENT 'A hash of url_key. Pages are handed out in this order.',
    label String COMMENT 'The kind that the audit found, or empty if the page is not yet audited.',
    author String COMMENT 'Who gave the label, or empty.'
) AS (
    SELECT month, p.url AS url, p.url_key AS url_key, title, model_version, draw, l.kind AS label, author
    FROM base_audit_population AS p
    LEFT ANY JOIN (SELECT url_key, kind, author FROM labels WHERE audit) AS l ON l.url_key = p.url_key
    WHERE sampled
    SETTINGS join_use_nulls = 0
) COMMENT 'One row per page in the audit sample: a random tenth of those taken for homepages when first classified.';

CREATE VIEW IF NOT EXISTS live_precision (
    month Date COMMENT 'The first day of the month, in UTC.',
    model_versions Array(String) COMMENT 'The classifiers that made the predictions.',
    predicted UInt64 COMMENT 'Pages first classified in the month, and taken for homepages.',
    sampled UInt64 COMMENT 'Those in the audit sample.',
    labelled UInt64 COMMENT 'Those that have been audited.',
    correct UInt64 COMMENT 'Those that are homepages.',
    precision Nullable(Float64) COMMENT 'correct / labelled. NULL until a page is labelled.',
    precision_low Nullable(Float64) COMMENT 'The lower end of its 95% Wilson interval.',
    precision_high Nullable(Float64) COMMENT 'The upper end.'
) AS (
    WITH
        counts AS (
            SELECT month, arraySort(groupUniqArray(model_version)) AS model_versions, count() AS predicted, countIf(p.sampled) AS sampled,
                countIf(p.sampled AND l.kind != '') AS labelled, countIf(p.sampled AND l.homepage) AS correct
            FROM base_audit_population AS p
            LEFT ANY JOIN (SELECT url_key, kind, homepage FROM labels WHERE audit) AS l ON l.url_key = p.url_key
            GROUP BY month
        ),
        1.959963984540054 AS z,
        nullIf(labelled, 0) AS n,
        (correct + z * z / 2) / (n + z * z) AS centre,
        z * sqrt(correct * (n - correct) / n + z * z / 4) / (n + z * z) AS margin
    -- Rounding keeps an end at exactly 0 or 1.
    SELECT month, model_versions, predicted, sampled, labelled, correct, correct / n AS precision,
        abs(round(centre - margin, 12)) AS precision_low, round(centre + margin, 12) AS precision_high
    FROM counts
    ORDER BY month
    SETTINGS join_use_nulls = 0
) COMMENT 'One row per month in which homepages were found, with the share of the audited ones that really are.';
