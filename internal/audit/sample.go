// Package audit measures the classifier's precision on a library's own crawl, from a random sample that people label.
package audit

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

// Sampled reports whether a page is in the tenth of all pages that audits draw from, and that is never trained on.
// Every spelling of a URL gets the same answer.
//
// The rule can never change: pages that a model has learned would enter the sample. The view base_audit_population
// repeats it in SQL.
func Sampled(url string) bool {
	hash := sha256.Sum256([]byte("gleaner-audit " + weburl.Key(url)))
	return binary.LittleEndian.Uint64(hash[:])%10 == 0
}
