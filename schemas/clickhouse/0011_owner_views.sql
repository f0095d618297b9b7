-- Which pages are whose. A record tells of one page only, so all that joins pages is decided here, whatever the order.
-- These views pass hashes where they can, since all the sets and joins of a query are in memory at once.

CREATE VIEW IF NOT EXISTS base_homes AS (
    SELECT *, page, offers, asks FROM base_profiles FINAL
    WHERE homepage OR name != '' AND kind NOT IN ('lab', 'course', 'event', 'project', 'directory')
        AND (kind != 'publications' OR NOT list_signed OR hasAny(list_regulars, signatures))
        AND sipHash64(url_key) IN (SELECT sipHash64(url_key) FROM base_discoveries WHERE purpose = 'seed')
) COMMENT 'Internal: the homepages that have been read, and the seeds that are about one person.';

CREATE VIEW IF NOT EXISTS base_last_checks AS (
    WITH
        of_interest AS (
            SELECT sipHash64(url_key) FROM base_predictions WHERE homepage
            UNION ALL SELECT sipHash64(url_key) FROM base_profiles WHERE list_size > 0
            UNION ALL SELECT sipHash64(url_key) FROM base_discoveries WHERE purpose = 'seed'
        ),
        ever_gone AS (SELECT url_key FROM base_outcomes WHERE page_status IN ('moved', 'missing') AND sipHash64(url_key) IN of_interest),
        concat(decided_at, leftPad(toString(sequence), 20, '0'), id) AS recency
    SELECT url_key, max(decided_at) AS checked_at, argMax(page_status, recency) AS finding, argMax(targets[1], recency) AS target
    FROM base_outcomes FINAL
    WHERE page_status != '' AND url_key IN ever_gone
    GROUP BY url_key
) COMMENT 'Internal: the last news of each homepage, list or seed that was ever missing or moved.';

-- A homepage that redirects asks for its target, as it would for an alternate.
CREATE VIEW IF NOT EXISTS base_ties AS (
    WITH
        moves AS (
            SELECT sipHash64(url_key) AS source, to_key FROM base_leads FINAL
            WHERE source IN (SELECT sipHash64(url_key) FROM base_profiles WHERE homepage)
        ),
        arrayConcat(offers, asks, if(to_key = '', [], arrayMap(n -> sipHash64(to_key, n), name_forms))) AS ties
    SELECT tie, page, min(page) OVER by_tie AS low
    FROM (
        SELECT tie, page, i <= length(offers) AS offered
        FROM base_homes
        LEFT ANY JOIN moves ON source = sipHash64(url_key)
        ARRAY JOIN ties AS tie, arrayEnumerate(ties) AS i
    )
    WINDOW by_tie AS (PARTITION BY tie)
    QUALIFY low != max(page) OVER by_tie AND min(offered) OVER by_tie != max(offered) OVER by_tie
    SETTINGS join_use_nulls = 0
) COMMENT 'Internal: each tie that joins homepages, with each of them and the least of them.';

-- Each pair of steps hands the least page on across one more tie. That page gives the researcher its id.
CREATE VIEW IF NOT EXISTS base_owned_homes AS (
    WITH
        page_1 AS (SELECT tie, page, min(t.low) OVER (PARTITION BY page) AS low FROM base_ties AS t),
        tie_2 AS (SELECT tie, page, min(t.low) OVER (PARTITION BY tie) AS low FROM page_1 AS t),
        page_2 AS (SELECT tie, page, min(t.low) OVER (PARTITION BY page) AS low FROM tie_2 AS t),
        tie_3 AS (SELECT tie, page, min(t.low) OVER (PARTITION BY tie) AS low FROM page_2 AS t),
        page_3 AS (SELECT tie, page, min(t.low) OVER (PARTITION BY page) AS low FROM tie_3 AS t),
        tie_4 AS (SELECT tie, page, min(t.low) OVER (PARTITION BY tie) AS low FROM page_3 AS t),
        leaders AS (SELECT page, min(low) AS leader FROM tie_4 GROUP BY page)
    SELECT h.* EXCEPT (page, url_key), h.url_key AS url_key, lower(hex(reinterpretAsFixedString(sipHash64(h.page)))) AS own_id,
        lower(hex(reinterpretAsFixedString(sipHash64(if(leader = 0, h.page, leader))))) AS researcher_id,
        if(checked_at > fetched_at, finding, 'active') AS status
    FROM base_homes AS h
    LEFT ANY JOIN leaders ON leaders.page = h.page
    LEFT ANY JOIN base_last_checks AS c ON c.url_key = h.url_key
    SETTINGS join_use_nulls = 0, query_plan_join_swap_table = 0
) COMMENT 'Internal: base_homes, each with its researcher and status.';

-- A page belongs to the researcher whose homepage it is, or else to those with the narrowest site that holds it,
-- or else to those with a homepage somewhere in its account.
CREATE VIEW IF NOT EXISTS base_owned_lists AS (
    WITH
        owners AS (
            SELECT researcher_id, argMin(name, concat(name = '', status != 'active', 1000000 + length(url), url)) AS researcher,
                groupUniqArrayArray(signatures) AS owner_keys, max(status = 'active') AS owner_active, max(homepage) AS has_homepage,
                arrayJoin(arrayDistinct(groupArrayArray([sipHash64('page', url_key), sipHash64(own_site), sipHash64('account', wide_site)]))) AS holder
            FROM base_owned_homes
            GROUP BY researcher_id
        ),
        lists AS (
            SELECT url_key, page, url, kind, fetched_at, list_id, list_size, list_signed, list_regulars, publications_model, citation_model,
                checked_at > fetched_at AND finding != 'active' AS gone,
                sipHash64('account', wide_site) AS account,
                arrayConcat([sipHash64('page', url_key)], arrayMap(site -> sipHash64(site), sites), [account]) AS holders
            FROM (SELECT *, page FROM base_profiles FINAL WHERE list_size > 0) AS profile
            LEFT ANY JOIN base_last_checks USING (url_key)
        )
    -- Unless the list as a whole is the owner's, only the entries that name the owner are.
    SELECT researcher_id, researcher, owner_keys, url_key, page, url, fetched_at, list_id, list_size, publications_model, citation_model,
        distance = 1 AS is_home, arrayFilter(key -> list_signed AND has(owner_keys, key), list_regulars) AS regular_as,
        (is_home OR kind IN ('publications', 'personal-subpage', ''))
            AND (notEmpty(regular_as) OR has_homepage AND holder != account AND (is_home OR NOT list_signed OR empty(owner_keys))) AS whole
    FROM (SELECT * EXCEPT holders, holder, distance FROM lists ARRAY JOIN holders AS holder, arrayEnumerate(holders) AS distance) AS list
    JOIN owners USING (holder)
    QUALIFY distance = min(distance) OVER (PARTITION BY page) AND NOT (gone AND owner_active)
    SETTINGS join_use_nulls = 0
) COMMENT 'Internal: one row per page that lists publications, and researcher whose page it is.';

CREATE VIEW IF NOT EXISTS base_reached_documents AS (
    WITH RECURSIVE
        chains AS (
            SELECT sipHash64(url_key) AS source, sipHash64(to_key) AS target, toUInt32(1) AS hops FROM base_leads FINAL
            UNION ALL
            SELECT c.source, l.target, toUInt32(c.hops + 1)
            FROM chains AS c
            JOIN (SELECT sipHash64(url_key) AS source, sipHash64(to_key) AS target FROM base_leads FINAL) AS l ON l.source = c.target
            WHERE c.hops < 10
        ),
        routes AS (SELECT target, groupArray(source) AS sources FROM chains GROUP BY target)
    SELECT link, sha256, fetched_at AS served_at
    FROM base_documents
    LEFT ANY JOIN routes ON target = sipHash64(url_key)
    ARRAY JOIN arrayPushBack(sources, sipHash64(url_key)) AS link
    WHERE link IN (SELECT sipHash64(arrayJoin(paper_keys)) FROM base_entries)
    SETTINGS query_plan_join_swap_table = 0
) COMMENT 'Internal: the PDFs that each link of an entry has led to, by the hash of its url_key.';

CREATE VIEW IF NOT EXISTS base_owned_entries AS (
    WITH
        owned AS (
            SELECT e.* EXCEPT (url_key, fetched_at, year, list_id), e.url_key AS url_key, e.fetched_at AS seen_at, e.list_id = l.list_id AS is_current,
                researcher_id, researcher, page, url, l.fetched_at AS fetched_at, list_size, publications_model, citation_model,
                sipHash64(researcher_id, title_key) AS work,
                -- An entry without a year is the latest of those with its title.
                if(e.year > 0, e.year, maxIf(e.year, is_current) OVER same) AS year,
                groupUniqArrayIf((e.year, length(variants), variants), is_current AND notEmpty(variants)) OVER same AS splits
            FROM base_entries AS e
            JOIN base_owned_lists AS l ON l.url_key = e.url_key
            WHERE hasAny(author_keys, owner_keys) OR coauthors_only AND (whole OR is_home)
                OR whole AND (empty(regular_as) OR NOT hasAll(absent_regulars, regular_as))
            WINDOW same AS (PARTITION BY researcher_id, work)
        ),
        -- The page that lists a work in most venues says what its variants are.
        arraySort(arrayFilter(split -> split.1 = year OR split.1 = 0, splits))[-1].3 AS venues,
        splitByChar(' ', venue_key) AS words,
        if(has(venues, venue_key), indexOf(venues, venue_key),
            arrayFirstIndex(v -> hasAll(splitByChar(' ', v), words) OR hasAll(words, splitByChar(' ', v)), venues)) AS matched
    -- An entry that matches none counts with the first, but does not speak for it.
    SELECT * EXCEPT (splits, variants, venue_key), greatest(matched, 1) AS variant, is_current AND (matched > 0 OR empty(venues)) AS speaks
    FROM owned
    SETTINGS query_plan_join_swap_table = 0
) COMMENT 'Internal: the entries that are a researcher''s, or once were, with repeats.';
