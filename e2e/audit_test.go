//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/audit"
)

func TestAnAuditGoesFromSheetToPrecision(t *testing.T) {
	t.Parallel()
	var archive string
	var sampled []string
	for i := 0; len(sampled) < 4; i++ {
		url := fmt.Sprintf("http://p%d.example.org/", i)
		if archive += warcRecord(url, "", "text/html", homepageHTML("Archie Ved")); audit.Sampled(url) {
			sampled = append(sampled, url)
		}
	}
	l := newLibrary(t, site{})
	l.run(t, "--warc", file(t, archive))
	l.command(t, "audit", "--month", "December").fails(t, "write it as 2026-12")
	l.command(t, "audit", "--month", "2021-03").fails(t, "no homepages were found in 2021-03")

	path := filepath.Join(t.TempDir(), "sheet.csv")
	l.command(t, "audit", "-n", "3", "--out", path).succeeds(t)
	blank, err := os.ReadFile(path)
	must(t, err)
	filled := strings.ReplaceAll(strings.Replace(string(blank), "/,,", "/,lab,", 1), "/,,", "/,homepage,")
	must(t, os.WriteFile(path, []byte(filled), 0o600))
	l.command(t, "audit", "--out", path).fails(t, "exists")
	l.command(t, "label", "--file", path).succeeds(t)
	l.run(t)

	report := l.command(t, "audit", "report").succeeds(t).stdout.String()
	wantMention(t, strings.Join(strings.Fields(report), " "), "4 3 2 0.667 0.208 to 0.939")
	var handedOut []string
	for line := range strings.Lines(filled + l.command(t, "audit").succeeds(t).stdout.String()) {
		if url, _, _ := strings.Cut(line, ","); url != "url" {
			handedOut = append(handedOut, url)
		}
	}
	wantSame(t, "pages on the two sheets", handedOut, sampled...)
}
