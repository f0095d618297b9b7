-- A homepage whose link led to a PDF by a redirect and then a repository's page.

INSERT INTO base_searches (id, origin_kind, origin) VALUES ('1', 'name', 'Ada');

INSERT INTO base_predictions (url_key, url, homepage) VALUES ('ada.example/', 'http://ada.example', true);

INSERT INTO base_outcomes (id, url_key, url, decided_at, page_status, targets) VALUES
    ('1', 'short.example/1', 'http://short.example/1', now(), 'moved', ['https://www.repository.example/1']),
    ('2', 'repository.example/1', 'https://www.repository.example/1', now(), 'active', []);

INSERT INTO base_links (from_key, to_key, kind) VALUES ('repository.example/1', 'repository.example/1.pdf', 'own-document');

INSERT INTO base_documents (sha256, url_key) VALUES ('hash', 'repository.example/1.pdf');
