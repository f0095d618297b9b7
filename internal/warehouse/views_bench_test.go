package warehouse

import (
	"io"
	"testing"

	"github.com/gleaner-project/gleaner/internal/chdb/chdbtest"
)

// BenchmarkViews reads a large library as the embedded engine's analyst, within that user's memory limit.
func BenchmarkViews(b *testing.B) {
	access := chdbtest.Start(b).Access()
	db := open(b, access.WriterDSN+"?max_insert_block_size=200000&min_insert_block_size_rows=200000&max_insert_threads=1")
	check(b, db.Migrate(b.Context()))
	runScript(b, db, "testdata/large_library.sql")
	runScript(b, db, "testdata/large_profiles.sql")

	for _, query := range []struct{ name, sql string }{
		{"all researchers", "SELECT * FROM researchers"},
		{"one researcher's publications", "SELECT * FROM publications WHERE researcher_id = (SELECT own_id FROM base_owned_homes WHERE url_key = 'u8.example.edu/~p8/0')"},
		{"publications by year", "SELECT year, count() FROM publications GROUP BY year"},
		{"all publications", "SELECT * FROM publications"},
		{"searched names", "SELECT * FROM searched_names"},
		{"one page's links", "SELECT * FROM links WHERE from_url = 'https://u7.example.edu/~p7/0'"},
		{"one URL's fetches", "SELECT * FROM fetches WHERE url_key = 'u7.example.edu/~p7/0'"},
		{"one PDF", "SELECT * FROM documents WHERE sha256 = lower(hex(SHA256('7')))"},
		{"outcomes by host", "SELECT host, outcome, count() FROM fetches GROUP BY ALL"},
		{"funnel", "SELECT * FROM funnel"},
		{"yield", "SELECT * FROM yield"},
		{"all homepages", "SELECT * FROM homepages"},
		{"all pages", "SELECT * FROM pages"},
		{"all predictions", "SELECT * FROM predictions"},
		{"disagreements", "SELECT * FROM disagreements"},
		{"live precision", "SELECT * FROM live_precision"},
		{"audit sheet", "SELECT * FROM audit ORDER BY draw LIMIT 100"},
		{"all documents", "SELECT * FROM documents"},
		{"all links", "SELECT * FROM links"},
	} {
		b.Run(query.name, func(b *testing.B) {
			for b.Loop() {
				check(b, Query(b.Context(), access.AnalystHTTPDSN, query.sql, "Null", io.Discard))
			}
		})
	}
}
