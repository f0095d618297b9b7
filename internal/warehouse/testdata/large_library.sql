-- A synthetic library: 200,000 homepages among 2 million pages, 2 million PDFs, 10 million outcomes and 20 million links.

INSERT INTO base_searches (id, origin_kind, origin, urls, url_keys, hosts, titles, snippets)
SELECT hex(MD5(toString(number))), 'name', concat('Person ', number), arrayMap(k -> 'https://' || k, keys), keys, keys, keys, keys
FROM (SELECT number, arrayMap(i -> concat('u', number % 5000, '.example.edu/~p', number, '/', i), range(10)) AS keys FROM numbers(200000));

INSERT INTO base_discoveries (id, url_key, url, origin_kind, origin, purpose, parent_url)
SELECT hex(MD5(toString(number))), concat('u', person % 5000, '.example.edu/~p', person, '/', number % 25) AS key, 'https://' || key,
    'name', concat('Person ', intDiv(number, 25) AS person), if(number % 25 < 5, 'candidate', 'document'), 'https://example.edu/'
FROM numbers(5000000);

INSERT INTO base_outcomes (id, url_key, url, host, outcome, processor, decided_at, page_status)
SELECT hex(MD5(toString(number))), concat(site, '/~p', intDiv(number, 50) AS person, '/', number % 25) AS key, 'https://' || key,
    concat('u', person % 5000, '.example.edu') AS site, 'fetched', 'fetch', now(), 'active'
FROM numbers(10000000);

INSERT INTO base_predictions (fetch_id, url_key, url, origin, homepage, title, copy_key)
SELECT hex(MD5(toString(number))) AS id, concat('u', person % 5000, '.example.edu/~p', person, '/', number % 10) AS key, 'https://' || key,
    concat('Person ', intDiv(number, 10) AS person), number % 10 = 0, concat('Page ', number), id
FROM numbers(2000000);

INSERT INTO base_link_sources SELECT url_key, fetched_at, 0, fetch_id FROM base_predictions;

INSERT INTO base_served_predictions SELECT url_key, fetch_id, model_version, predicted_at, homepage, url, title FROM base_predictions;

-- A second model, which differs on one page in fifty.
INSERT INTO base_predictions (fetch_id, url_key, url, title, mode, model_version, homepage)
SELECT fetch_id, url_key, url, title, 'shadow', 'v2', homepage != (sipHash64(url_key) % 50 = 0) FROM base_served_predictions;

INSERT INTO base_links (fetch_id, from_key, from_url, to_key, to_url, anchor, origin)
SELECT hex(MD5(toString(intDiv(number, 10) AS page))),
    concat('u', (intDiv(page, 10) AS person) % 5000, '.example.edu/~p', person, '/') || toString(page % 10) AS source, 'https://' || source,
    concat('u', person % 5000, '.example.edu/~p', person, '/', number % 50) AS target, 'https://' || target,
    concat('Link ', number), concat('Person ', person)
FROM numbers(20000000);

INSERT INTO base_documents (sha256, url_key, url, origin)
SELECT lower(hex(SHA256(toString(number)))), concat('u', person % 5000, '.example.edu/~p', person, '/', 10 + number % 10) AS key, 'https://' || key,
    concat('Person ', intDiv(number, 10) AS person)
FROM numbers(2000000);

INSERT INTO base_papers (sha256, scholarly) SELECT sha256, sha256 >= '4' FROM base_documents;

INSERT INTO base_expiries SELECT sha256, now() FROM base_papers WHERE NOT scholarly;
