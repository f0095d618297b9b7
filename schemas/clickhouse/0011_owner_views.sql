-- Which pages are whose. A record tells of one page only, so all that joins pages is decided here, whatever the order.

CREATE VIEW IF NOT EXISTS base_seeds AS (
    SELECT url_key FROM base_discoveries WHERE purpose = 'seed'
) COMMENT 'Internal: the seeds, and the pages that they redirect to or frame.';

CREATE VIEW IF NOT EXISTS base_possible_homes AS (
    SELECT url_key FROM base_predictions WHERE homepage UNION ALL SELECT url_key FROM base_seeds
) COMMENT 'Internal: a filter that spares most pages the aggregation in base_pages.';

CREATE VIEW IF NOT EXISTS base_last_checks AS (
    WITH
        of_interest AS (SELECT url_key FROM base_possible_homes UNION ALL SELECT url_key FROM base_profiles WHERE list_size > 0),
        ever_gone AS (SELECT url_key FROM base_outcomes WHERE page_status IN ('moved', 'missing') AND url_key IN of_interest),
        concat(decided_at, leftPad(toString(sequence), 20, '0'), id) AS recency
    SELECT url_key, max(decided_at) AS checked_at, argMax(page_status, recency) AS finding, argMax(targets[1], recency) AS target
    FROM base_outcomes FINAL
    WHERE page_status != '' AND url_key IN ever_gone
    GROUP BY url_key
) COMMENT 'Internal: the last news of each homepage, seed or list that was ever missing or moved.';

CREATE VIEW IF NOT EXISTS base_homes AS (
    SELECT *
    FROM (SELECT * FROM base_pages WHERE url_key IN base_possible_homes) AS page
    JOIN (SELECT * EXCEPT fetched_at FROM base_profiles FINAL WHERE url_key IN base_possible_homes) AS profile USING (url_key)
    WHERE homepage OR url_key IN base_seeds AND name != '' AND kind NOT IN ('lab', 'course', 'event', 'project', 'directory')
) COMMENT 'Internal: the homepages that have been read, and the seeds that are about one person.';

-- A page offers some words and asks for others. If one asks for what another offers, they are one researcher's.
CREATE VIEW IF NOT EXISTS base_ties AS (
    WITH
        arrayFilter(record -> record != '', [orcid, dblp, scholar]) AS records,
        arrayConcat(['site ' || own_site, 'page ' || h.url_key], records) AS own_places,
        arrayConcat(arrayMap(site -> 'site ' || site, sites), arrayMap(key -> 'page ' || key, arrayPushBack(alternate_keys, to_key)), records) AS related_places,
        -- These need no name: the same text, and two pages that each give the other as an alternate.
        arrayConcat(
            if(fingerprint = '', [], ['text ' || fingerprint]),
            arrayMap(key -> concat('pair ', least(key, h.url_key), ' ', greatest(key, h.url_key)), alternate_keys)
        ) AS mutual,
        -- Nor does a page at the top of the same site, if it has no name that can be compared with one in Latin letters.
        arrayExists(spelling -> match(spelling, '[a-z]'), name_spellings) AS in_latin,
        arrayConcat(arrayFlatten(arrayMap(at -> arrayMap(n -> at || ' ' || n, name_spellings), own_places)), mutual, [own_site]) AS offered,
        arrayConcat(arrayFlatten(arrayMap(at -> arrayMap(n -> at || ' ' || n, name_forms), related_places)), mutual, if(in_latin, [], [own_site])) AS asked
    SELECT tie, arrayJoin(groupUniqArray((length(h.url_key), sipHash64(h.url_key)))) AS home
    FROM base_homes AS h
    LEFT ANY JOIN (SELECT url_key, to_key FROM base_leads FINAL WHERE url_key IN base_possible_homes) AS l ON l.url_key = h.url_key
    ARRAY JOIN arrayMap(word -> sipHash64(word), arrayConcat(offered, asked)) AS tie, arrayMap(i -> i <= length(offered), range(1, length(offered) + length(asked) + 1)) AS offers
    GROUP BY tie
    HAVING max(offers) > min(offers) AND min(sipHash64(h.url_key)) != max(sipHash64(h.url_key))
    SETTINGS join_use_nulls = 0
) COMMENT 'Internal: one row per tie between homepages, and homepage that it holds.';

-- Each pair of steps hands the least home on across one more tie. That home, the shortest, gives the researcher its id.
CREATE VIEW IF NOT EXISTS base_owned_homes AS (
    WITH
        tie_1 AS (SELECT tie, home, min(home) OVER (PARTITION BY tie) AS low FROM base_ties),
        home_1 AS (SELECT tie, home, min(t.low) OVER (PARTITION BY home) AS low FROM tie_1 AS t),
        tie_2 AS (SELECT tie, home, min(t.low) OVER (PARTITION BY tie) AS low FROM home_1 AS t),
        home_2 AS (SELECT tie, home, min(t.low) OVER (PARTITION BY home) AS low FROM tie_2 AS t),
        tie_3 AS (SELECT tie, home, min(t.low) OVER (PARTITION BY tie) AS low FROM home_2 AS t),
        home_3 AS (SELECT tie, home, min(t.low) OVER (PARTITION BY home) AS low FROM tie_3 AS t),
        tie_4 AS (SELECT tie, home, min(t.low) OVER (PARTITION BY tie) AS low FROM home_3 AS t),
        leaders AS (SELECT home.2 AS hash, min(low).2 AS leader FROM tie_4 GROUP BY hash)
    SELECT h.*, leftPad(lower(hex(sipHash64(h.url_key))), 16, '0') AS own_id,
        if(leader = 0, own_id, leftPad(lower(hex(leader)), 16, '0')) AS researcher_id,
        if(checked_at > h.fetched_at, finding, 'active') AS status
    FROM (SELECT *, sipHash64(url_key) AS hash FROM base_homes LEFT ANY JOIN base_last_checks USING (url_key)) AS h
    LEFT ANY JOIN leaders USING (hash)
    SETTINGS join_use_nulls = 0
) COMMENT 'Internal: base_homes, each with its researcher and status.';

-- A page belongs to the researcher whose homepage it is, or else to those with the narrowest site that holds it.
CREATE VIEW IF NOT EXISTS base_owned_lists AS (
    WITH
        owners AS (
            SELECT researcher_id, argMin(name, (name = '', status != 'active', length(url), url)) AS researcher,
                groupUniqArrayArray(name_words) AS owner_words, max(status = 'active') AS owner_active,
                arrayJoin(groupUniqArrayArray(['page ' || url_key, own_site])) AS holder
            FROM base_owned_homes
            GROUP BY researcher_id
        ),
        lists AS (
            SELECT url_key, url, kind, fetched_at, origin_kind, origin, list_id, list_size, list_signed, list_regulars,
                publications_model, citation_model, checked_at > fetched_at AND finding != 'active' AS gone,
                arrayPushFront(sites, 'page ' || url_key) AS holders
            FROM (SELECT * FROM base_pages WHERE url_key IN (SELECT url_key FROM base_profiles WHERE list_size > 0)) AS page
            JOIN (SELECT * EXCEPT fetched_at FROM base_profiles FINAL WHERE list_size > 0) AS profile USING (url_key)
            LEFT ANY JOIN base_last_checks USING (url_key)
        ),
        held AS (
            SELECT *, min(distance) OVER (PARTITION BY url_key) AS nearest
            FROM (SELECT * EXCEPT holders, holder, distance FROM lists ARRAY JOIN holders AS holder, arrayEnumerate(holders) AS distance) AS list
            JOIN owners USING (holder)
        )
    -- Unless the list as a whole is the owner's, only the entries that name the owner are.
    SELECT researcher_id, researcher, owner_words, url_key, url, fetched_at, origin_kind, origin, list_id, list_size,
        publications_model, citation_model,
        distance = 1 OR kind IN ('publications', 'personal-subpage', '')
            AND (NOT list_signed OR empty(owner_words) OR hasAny(list_regulars, owner_words)) AS whole
    FROM held
    WHERE distance = nearest AND NOT (gone AND owner_active)
    SETTINGS join_use_nulls = 0
) COMMENT 'Internal: one row per page that lists publications, and researcher whose page it is.';

CREATE VIEW IF NOT EXISTS base_reached_documents AS (
    WITH RECURSIVE
        chains AS (
            SELECT url_key AS link_key, to_key, toUInt32(1) AS hops FROM base_leads FINAL
            UNION ALL
            SELECT c.link_key, l.to_key, toUInt32(c.hops + 1)
            FROM chains AS c
            JOIN (SELECT url_key, to_key FROM base_leads FINAL) AS l ON l.url_key = c.to_key
            WHERE c.hops < 10
        ),
        routes AS (SELECT sipHash64(to_key) AS target, groupUniqArray(sipHash64(link_key)) AS sources FROM chains GROUP BY target)
    SELECT link, argMax(d.sha256, concat(d.fetched_at, d.sha256, d.url)) AS sha256, argMax(d.url, concat(d.fetched_at, d.sha256, d.url)) AS document_url
    FROM base_documents AS d
    LEFT ANY JOIN routes ON routes.target = sipHash64(d.url_key)
    ARRAY JOIN arrayPushBack(sources, sipHash64(d.url_key)) AS link
    WHERE link IN (SELECT sipHash64(arrayJoin(paper_keys)) FROM base_entries)
    GROUP BY link
) COMMENT 'Internal: the newest PDF that each link of an entry has led to, by the hash of its url_key.';

CREATE VIEW IF NOT EXISTS base_owned_entries AS (
    WITH e.list_id = l.list_id AS listed
    SELECT e.* EXCEPT (url_key, fetched_at, year, list_id), e.url_key AS url_key, e.fetched_at AS seen_at, listed AS is_current,
        researcher_id, researcher, url, l.fetched_at AS fetched_at, origin_kind, origin, list_size, publications_model, citation_model,
        -- An entry without a year is the latest of those with its title.
        if(e.year > 0, e.year, maxIf(e.year, listed) OVER (PARTITION BY researcher_id, title_key)) AS year
    FROM base_entries AS e
    JOIN base_owned_lists AS l ON l.url_key = e.url_key
    WHERE whole OR hasAny(author_words, owner_words)
) COMMENT 'Internal: the entries that are a researcher''s, or once were, with repeats.';
