-- What large_library.sql's pages say. One homepage in ten is another's mirror. One person in four lists 20 publications
-- on a page of their own, and 2 of them on the homepage too: 1.1 million entries.

INSERT INTO base_profiles (url_key, url, homepage, fingerprint, name, name_spellings, name_forms, signatures, position, affiliation, orcid, own_site, wide_site, sites, list_id, list_size)
SELECT concat(site, number % 10) AS key, 'https://' || key, number % 10 = 0, hex(sipHash64(number)),
    concat('Person ', owner), [concat('person ', owner)], [concat('person ', owner), concat('p ', owner)],
    ['person', toString(owner)], 'professor', concat('University ', person % 5000),
    concat('https://orcid.org/', if((intDiv(number, 10) AS person) % 10 = 9, person - 1, person) AS owner),
    concat('u', person % 5000, '.example.edu/~p', person, '/') AS site, site, [site], 'list',
    if(person % 4 = 0, [2, 20][number % 10 + 1], 0)
FROM numbers(2000000);

INSERT INTO base_entries (url_key, list_id, place, title_key, text, title, author_names, venue, year, pdf_url, paper_keys)
SELECT url_key, list_id, place, lower(hex(MD5(title))), concat(name, ', A. Colleague and B. Student. ', title, '. ', venue, ', 2020.'),
    concat('A Study of Some Length of Problem ', place, ' of ', own_site) AS title,
    [('Given', '', name, ''), ('A.', '', 'Colleague', ''), ('B.', '', 'Student', '')],
    concat('Proceedings of the Conference on Subject ', place) AS venue, 2000 + place, 'https://' || paper, [concat(own_site, 9 + place) AS paper]
FROM base_profiles
ARRAY JOIN range(1, list_size + 1) AS place;

INSERT INTO base_leads SELECT concat('short.example/', number), concat('u', number % 5000, '.example.edu/~p', number, '/10'), now() FROM numbers(200000);
