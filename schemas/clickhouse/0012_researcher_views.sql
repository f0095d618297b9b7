CREATE VIEW IF NOT EXISTS publications (
    id String COMMENT 'Identifies the row, for as long as its researcher, title and year stay.',
    researcher_id String COMMENT 'The id in researchers.',
    researcher String COMMENT 'The name in researchers.',
    url String COMMENT 'The page that lists it. Of several, the one with the longest list, and of those a shortest URL.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    place UInt32 COMMENT 'Its place on that page, from 1.',
    page_urls Array(String) COMMENT 'All the pages of the researcher that list it.',
    section String COMMENT 'The heading above it, other than a year.',
    text String COMMENT 'As the page gives it, without list number and link labels.',
    title String COMMENT 'This and the other fields are as they stand in the text, or empty.',
    authors Array(String) COMMENT 'Each as Given Family.',
    author_names Array(Tuple(given String, particle String, family String, suffix String)) COMMENT 'The same in parts.',
    coauthors_only Bool COMMENT 'Whether the authors leave out the researcher, as in: with A and B.',
    more_authors Bool COMMENT 'Whether the authors are cut short, as by et al.',
    venue String COMMENT 'The journal, conference or book that it is in.',
    year UInt16 COMMENT 'From the text, a heading or another page of the researcher. 0 if unknown.',
    volume String COMMENT 'Of the venue.',
    issue String COMMENT 'Of the volume.',
    pages String COMMENT 'Such as 12-34.',
    publisher String COMMENT 'Or the institution, for a report.',
    location String COMMENT 'Of the conference or the publisher.',
    editor_names Array(Tuple(given String, particle String, family String, suffix String)) COMMENT 'The editors.',
    note String COMMENT 'Such as a report number or an award.',
    doi String COMMENT 'Such as 10.1000/xyz. This and the links below may come from any of page_urls.',
    arxiv_id String COMMENT 'Such as 2101.00001, without a version.',
    pdf_url String COMMENT 'Its link to a PDF, or empty.',
    sha256 String COMMENT 'The newest PDF that its links have led to, as in documents, or empty.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When the page was last downloaded.',
    first_seen DateTime64(3, 'UTC') COMMENT 'The first fetch that showed it.',
    origin_kind String COMMENT 'The kind of input that first led here: name, title, url, seed or warc.',
    origin String COMMENT 'That name, title, URL or archive.',
    model_version String COMMENT 'The model that found it on the page.',
    citation_model_version String COMMENT 'The model that split it into fields.'
) AS (
    -- A window keeps the best entry of each publication. GROUP BY would need a state for each of these columns.
    WITH concat(e.seen_at, e.origin_kind, e.origin) AS age
    SELECT lower(hex(reinterpretAsFixedString(sipHash64(work, year, variant)))) AS id, researcher_id, researcher, e.url AS url, url_key, place,
        arraySort(groupUniqArrayIf(e.url, is_current) OVER same) AS page_urls, section, text, title,
        arrayMap(n -> arrayStringConcat(arrayFilter(part -> part != '', [n.1, n.2, n.3, n.4]), ' '), author_names) AS authors,
        author_names, coauthors_only, more_authors, venue, year, volume, issue, pages, publisher, location, editor_names, note,
        anyIf(e.doi, speaks AND e.doi != '') OVER same AS doi, anyIf(e.arxiv_id, speaks AND e.arxiv_id != '') OVER same AS arxiv_id,
        anyIf(e.pdf_url, speaks AND e.pdf_url != '') OVER same AS pdf_url, anyIf(d.sha256, speaks AND d.sha256 != '') OVER same AS sha256,
        fetched_at, min(seen_at) OVER same AS first_seen, argMin(e.origin_kind, age) OVER same AS origin_kind,
        argMin(e.origin, age) OVER same AS origin, publications_model AS model_version, citation_model AS citation_model_version
    FROM (
        SELECT * EXCEPT paper_keys, sipHash64(paper_key) AS link, choice FROM base_owned_entries
        LEFT ARRAY JOIN paper_keys AS paper_key, arrayEnumerate(paper_keys) AS choice
    ) AS e
    LEFT JOIN base_reached_documents AS d ON d.link = e.link
    WINDOW same AS (
        PARTITION BY researcher_id, work, year, variant
        ORDER BY speaks DESC, is_current DESC, list_size DESC, page, place, choice, served_at DESC, d.sha256
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
    )
    QUALIFY row_number() OVER same = 1 AND is_current
    SETTINGS join_use_nulls = 0, query_plan_join_swap_table = 0,
        -- These wide rows are sorted twice. Small blocks keep that within the embedded engine's limit for a query.
        max_block_size = 4096, max_bytes_before_external_sort = 67108864, max_bytes_ratio_before_external_sort = 0,
        prefer_external_sort_block_bytes = 1048576
) COMMENT 'One row per researcher and publication, however many of the pages of that researcher list it.';

CREATE VIEW IF NOT EXISTS researchers (
    id String COMMENT 'A hash of the shortest url_key among the homepages.',
    name String COMMENT 'Empty if no homepage gives one. This and the other details come from the first of homepage_urls that has them.',
    position String COMMENT 'professor, postdoc, graduate, researcher, other or unknown.',
    affiliation String COMMENT 'In the words of the page.',
    institution String COMMENT 'That of the host, by the lists given with --institutions.',
    country String COMMENT 'That of the institution.',
    orcid String COMMENT 'The URL of the ORCID record.',
    dblp String COMMENT 'The URL of the DBLP record.',
    scholar String COMMENT 'The URL of the Google Scholar profile.',
    pronouns String COMMENT 'Those that a homepage uses for its owner. Empty without --pronouns.',
    url String COMMENT 'The first of homepage_urls.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    status String COMMENT 'That of url: active, moved or missing.',
    homepage_urls Array(String) COMMENT 'With mirrors and translations: the active ones first, then the shortest.',
    homepage_keys Array(String) COMMENT 'Their url_keys, in the same order.',
    ids Array(String) COMMENT 'The id that each would give alone. An id from before homepages were merged is among them.',
    publications UInt64 COMMENT 'Rows in publications.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When any homepage was last downloaded.',
    first_seen DateTime64(3, 'UTC') COMMENT 'When any was first fetched.',
    origin_kind String COMMENT 'The kind of input that first led here: name, title, url, seed or warc.',
    origin String COMMENT 'That name, title, URL or archive.',
    model_version String COMMENT 'The model that read the profile at url.'
) AS (
    WITH
        counts AS (
            SELECT researcher_id, length(arrayDistinct(groupArrayIf(sipHash64(work, year, variant), is_current))) AS listed
            FROM base_owned_entries
            GROUP BY researcher_id
        ),
        firsts AS (
            SELECT url_key, first_seen, origin_kind, origin FROM base_pages
            WHERE sipHash64(url_key) IN (SELECT sipHash64(url_key) FROM base_homes)
        ),
        concat(f.first_seen, f.origin_kind, f.origin) AS age
    SELECT h.researcher_id AS id, anyIf(h.name, h.name != '') OVER same AS name,
        if(anyIf(h.position::String, h.position != 'unknown') OVER same AS stated = '', 'unknown', stated) AS position,
        anyIf(h.affiliation, h.affiliation != '') OVER same AS affiliation, anyIf(h.institution, h.institution != '') OVER same AS institution,
        anyIf(h.country, h.institution != '') OVER same AS country, anyIf(h.orcid, h.orcid != '') OVER same AS orcid,
        anyIf(h.dblp, h.dblp != '') OVER same AS dblp, anyIf(h.scholar, h.scholar != '') OVER same AS scholar,
        anyIf(h.pronouns, h.pronouns != '') OVER same AS pronouns, h.url AS url, h.url_key AS url_key, status,
        groupArray(h.url) OVER same AS homepage_urls, groupArray(h.url_key) OVER same AS homepage_keys, groupArray(own_id) OVER same AS ids,
        listed AS publications, max(h.fetched_at) OVER same AS fetched_at, min(f.first_seen) OVER same AS first_seen,
        argMin(f.origin_kind, age) OVER same AS origin_kind, argMin(f.origin, age) OVER same AS origin, profile_model AS model_version
    FROM base_owned_homes AS h
    LEFT ANY JOIN firsts AS f ON f.url_key = h.url_key
    LEFT ANY JOIN counts AS c ON c.researcher_id = h.researcher_id
    WINDOW same AS (
        PARTITION BY h.researcher_id ORDER BY status != 'active', length(h.url), h.url ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
    )
    QUALIFY row_number() OVER same = 1
    SETTINGS join_use_nulls = 0, query_plan_join_swap_table = 0
) COMMENT 'One row per person with a homepage. Mirrors and translations are one row, and namesakes are two.';

-- A page keeps only the first input that led to it, so this goes by discoveries, which keep them all.
CREATE VIEW IF NOT EXISTS searched_names (
    name String COMMENT 'As it was submitted.',
    result String COMMENT 'found, someone-else (its hits have homepages, but none with this name) or nobody. unknown for a search from before names were compared.',
    researcher_ids Array(String) COMMENT 'The researchers of this name among its hits. Namesakes are all there.',
    homepage_urls Array(String) COMMENT 'Their homepages among its hits.',
    other_ids Array(String) COMMENT 'The other researchers among its hits.',
    other_names Array(String) COMMENT 'Their names, in the same order.',
    first_seen DateTime64(3, 'UTC') COMMENT 'When a provider first answered.',
    origin_kind String COMMENT 'Always name.',
    origin String COMMENT 'The same as name.',
    model_version String COMMENT 'The model that read the profiles, or empty if there are none.'
) AS (
    WITH
        asked AS (
            SELECT origin, groupUniqArrayArray(name_spellings) AS spellings, groupUniqArrayArray(name_forms) AS forms,
                max(name_middle) AS middle, min(searched_at) AS first_seen
            FROM base_searches
            WHERE origin_kind = 'name'
            GROUP BY origin
        ),
        reached AS (
            SELECT c.origin AS origin, researcher_id, name, name_spellings, name_forms, name_middle, url, profile_model
            FROM (SELECT url_key, origin FROM base_discoveries WHERE purpose = 'candidate' AND origin_kind = 'name') AS c
            JOIN base_owned_homes AS h ON h.url_key = c.url_key
        ),
        people AS (
            SELECT origin, researcher_id, any(notEmpty(spellings)) AS comparable, any(a.first_seen) AS first_seen,
                max((hasAny(spellings, name_forms) OR hasAny(forms, name_spellings))
                    AND (middle = '' OR name_middle = '' OR middle = name_middle)) AS matches,
                max(r.name) AS owner, groupUniqArray(url) AS urls, max(profile_model) AS model_version
            FROM asked AS a
            LEFT JOIN reached AS r USING (origin)
            GROUP BY origin, researcher_id
        ),
        arraySort(groupArrayIf((researcher_id, owner), researcher_id != '' AND NOT matches)) AS others
    SELECT origin AS name, multiIf(NOT any(comparable), 'unknown', max(matches), 'found', notEmpty(others), 'someone-else', 'nobody') AS result,
        arraySort(groupArrayIf(researcher_id, matches)) AS researcher_ids, arraySort(groupArrayArrayIf(urls, matches)) AS homepage_urls,
        others.1 AS other_ids, others.2 AS other_names, any(p.first_seen) AS first_seen, 'name' AS origin_kind, origin,
        max(p.model_version) AS model_version
    FROM people AS p
    GROUP BY origin
    SETTINGS join_use_nulls = 0
) COMMENT 'One row per name that was searched for, with whom it led to.';

CREATE OR REPLACE VIEW homepages (
    url String COMMENT 'Of copies, an active one, then the shortest URL, then the first in sort order.',
    probability Float64 COMMENT 'That it is a homepage.',
    status String COMMENT 'active, or moved or missing if a later fetch said so.',
    title String COMMENT 'The title of the page.',
    host String COMMENT 'The host name in the URL.',
    url_key String COMMENT 'The same for every spelling of the URL. Join on it.',
    moved_to String COMMENT 'Where it redirects if it has moved, or empty.',
    fetched_at DateTime64(3, 'UTC') COMMENT 'When its content was last downloaded.',
    first_seen DateTime64(3, 'UTC') COMMENT 'When any copy was first fetched.',
    origin_kind String COMMENT 'The kind of input that first led here: name, title, url, seed or warc.',
    origin String COMMENT 'That name, title, URL or archive.',
    model_version String COMMENT 'The classifier that judged it.',
    name String COMMENT 'That of its owner. Empty if it gives none, or has not been read.',
    position String COMMENT 'professor, postdoc, graduate, researcher, other or unknown. Empty until it is read.',
    affiliation String COMMENT 'In the words of the page, or empty.'
) AS (
    WITH
        profiles AS (SELECT url_key, name, position, affiliation FROM base_profiles FINAL WHERE homepage),
        copies AS (
            SELECT h.* EXCEPT url_key, url_key, name, position, affiliation,
                if(checked_at > fetched_at, finding, 'active') AS status, if(status = 'moved', target, '') AS moved_to
            FROM base_homepage_copies AS h
            LEFT ANY JOIN base_last_checks USING (url_key)
            LEFT ANY JOIN profiles USING (url_key)
        ),
        concat(c.status != 'active', leftPad(toString(length(c.url)), 6, '0'), c.url) AS place,
        concat(c.first_seen, c.origin_kind, c.origin) AS age
    SELECT argMin(c.url, place) AS url, argMin(c.probability, place) AS probability, argMin(c.status, place) AS status,
        argMin(c.title, place) AS title, argMin(c.host, place) AS host, argMin(c.url_key, place) AS url_key,
        argMin(c.moved_to, place) AS moved_to, argMin(c.fetched_at, place) AS fetched_at,
        min(c.first_seen) AS first_seen, argMin(c.origin_kind, age) AS origin_kind, argMin(c.origin, age) AS origin,
        argMin(c.model_version, place) AS model_version, argMin(c.name, place) AS name, argMin(c.position, place) AS position,
        argMin(c.affiliation, place) AS affiliation
    FROM copies AS c
    GROUP BY copy_key
    SETTINGS join_use_nulls = 0
) COMMENT 'One row per homepage. Copies with the same host and text are one row.';
