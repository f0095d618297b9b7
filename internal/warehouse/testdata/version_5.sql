-- Rows as the sink wrote them when the schema was at version 5.

INSERT INTO base_predictions (url_key, url, fetch_id, mode, model_version, homepage, fetched_at, predicted_at, origin, copy_key) VALUES
    ('ada.example/', 'https://ada.example/', 'a1', 'live', 'v1', true, '2026-10-01', '2026-10-01', 'Ada', 'ada'),
    ('ada.example/', 'https://ada.example/', 'a2', 'live', 'v1', true, '2026-12-01', '2026-12-01', 'Bob', 'ada'),
    ('bob.example/', 'https://bob.example/', 'b1', 'import', 'v1', true, '2015-01-01', '2026-11-01', 'old.warc', 'bob'),
    ('shop.example/', 'https://shop.example/', 's1', 'live', 'v1', false, '2026-11-01', '2026-11-01', 'Ada', 'shop'),
    ('shop.example/', 'https://shop.example/', 's1', 'shadow', 'v2', true, '2026-11-01', '2026-11-01', 'Ada', 'shop');

INSERT INTO base_link_sources VALUES ('ada.example/', '2026-10-01', 1, 'a1'), ('ada.example/', '2026-12-01', 2, 'a2');

INSERT INTO base_links (from_url, to_url, to_key, fetch_id, fetched_at, position, mode, anchor, priority) VALUES
    ('https://ada.example/', 'https://ada.example/a.pdf', 'ada.example/a.pdf', 'a1', '2026-10-01', 0, 'live', 'Draft', 80),
    ('https://ada.example/', 'https://ada.example/old', 'ada.example/old', 'a1', '2026-10-01', 1, 'live', 'Old', 40),
    ('https://ada.example/', 'https://ada.example/a.pdf', 'ada.example/a.pdf', 'a2', '2026-12-01', 0, 'live', 'Paper', 80);

INSERT INTO base_documents (sha256, url, url_key, fetch_id, fetched_at) VALUES ('aa', 'https://ada.example/a.pdf', 'ada.example/a.pdf', 'p1', '2026-10-01');
