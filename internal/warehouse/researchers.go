package warehouse

import (
	"context"
	"time"
)

// Researcher is what tells a row of the view researchers from the others.
type Researcher struct {
	ID           string   `ch:"id"`
	Name         string   `ch:"name"`
	Affiliation  string   `ch:"affiliation"`
	URL          string   `ch:"url"`
	IDs          []string `ch:"ids"`
	HomepageKeys []string `ch:"homepage_keys"`
}

// Researchers returns them all, by id.
func (db *DB) Researchers(ctx context.Context) ([]Researcher, error) {
	var all []Researcher
	err := db.conn.Select(ctx, &all, "SELECT id, name, affiliation, url, ids, homepage_keys FROM researchers ORDER BY id")
	return all, explain(err)
}

// Publication is a row of the view publications.
type Publication struct {
	Reference
	FirstSeen time.Time `ch:"first_seen"`
}

// Publications returns a researcher's, in the order of the pages.
func (db *DB) Publications(ctx context.Context, researcherID string) ([]Publication, error) {
	const query = `SELECT text, section, title, author_names, coauthors_only, more_authors, venue, year, volume, issue, pages,
			publisher, location, editor_names, note, doi, arxiv_id, pdf_url, first_seen
		FROM publications WHERE researcher_id = ? ORDER BY url, place`
	var list []Publication
	err := db.conn.Select(ctx, &list, query, researcherID)
	return list, explain(err)
}
