package warehouse

import (
	"context"
	"time"
)

// AuditMonth is a row of the view live_precision. Precision and its interval are nil until a page is labelled.
type AuditMonth struct {
	Month         time.Time `ch:"month"`
	ModelVersions []string  `ch:"model_versions"`
	Predicted     uint64    `ch:"predicted"`
	Sampled       uint64    `ch:"sampled"`
	Labelled      uint64    `ch:"labelled"`
	Correct       uint64    `ch:"correct"`
	Precision     *float64  `ch:"precision"`
	Low           *float64  `ch:"precision_low"`
	High          *float64  `ch:"precision_high"`
}

// LivePrecision reads the view of that name, oldest month first.
func (db *DB) LivePrecision(ctx context.Context) ([]AuditMonth, error) {
	const query = `SELECT month, model_versions, predicted, sampled, labelled, correct, precision, precision_low, precision_high
		FROM live_precision ORDER BY month`
	var months []AuditMonth
	err := db.conn.Select(ctx, &months, query)
	return months, explain(err)
}

// AuditPage is a page in the audit sample.
type AuditPage struct {
	URL   string `ch:"url"`
	Title string `ch:"title"`
}

// Unaudited returns the next pages of a month's sample that have no label yet. Any prefix of them is a random sample.
func (db *DB) Unaudited(ctx context.Context, month time.Time, limit int) ([]AuditPage, error) {
	const query = "SELECT url, title FROM audit WHERE month = ? AND label = '' ORDER BY draw LIMIT ?"
	var pages []AuditPage
	err := db.conn.Select(ctx, &pages, query, month.Format(time.DateOnly), limit)
	return pages, explain(err)
}
