//go:build linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/sampleweb"
)

// With these thresholds no page is a homepage, or every page is, whatever the model.
const noHomepages, allHomepages = "--threshold=1", "--threshold=1e-300"

type replayedLine struct {
	Key   string
	Value struct{ URL, Mode string }
}

// compacted lists the URL and mode of the records that a topic of facts will keep.
func (l *library) compacted(t *testing.T, topic string) (kept []string) {
	t.Helper()
	byKey := map[string]string{}
	for _, line := range jsonLines[replayedLine](t, l, "replay", topic) {
		byKey[line.Key] = line.Value.URL + " " + line.Value.Mode
	}
	for _, record := range byKey {
		kept = append(kept, record)
	}
	return kept
}

func TestRescoringFetchesOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	const crawled, archived = "http://crawled.example.org/", "http://archived.example.org/"
	l := newLibrary(t, site{
		crawled: page("a.pdf"), crawled + "a.pdf": paper,
		archived: page("today.pdf"), archived + "today.pdf": paper,
	})
	archive := file(t, warcRecord(archived, "", "text/html", "<title>Long ago</title><p>Odds and ends."+anchors("then.pdf")))
	l.run(t, "--urls", file(t, crawled), "--warc", archive, noHomepages)
	requests := len(l.web.requests(""))
	rescore := func(flags ...string) *process {
		return l.command(t, append([]string{"replay", "fetched-pages", "--through", "classify", allHomepages}, flags...)...).succeeds(t)
	}

	wantMention(t, rescore("--shadow").stderr.String(), "over 2 records", "2 to predictions.", "Nothing is running")
	l.run(t)
	l.wantRows(t, "SELECT url FROM homepages")

	run := l.start(t, allHomepages)
	run.metricsURL(t)
	rescore()
	l.awaitRows(t, "SELECT url FROM homepages ORDER BY url", archived, crawled)
	eventually(t, "the links are ranked again", func() bool { return len(l.compacted(t, "links")) == 4 })
	wantSame(t, "further requests", urlsOf(l.web.requests("")[requests:]))

	rescore("--fetch")
	l.awaitRows(t, "SELECT url FROM documents ORDER BY url", archived+"today.pdf", crawled+"a.pdf")
	rescore("--fetch")
	run.interrupt(t).wait(t)
	l.run(t, allHomepages)
	for _, url := range []string{crawled, crawled + "a.pdf", archived, archived + "today.pdf"} {
		wantSame(t, "requests", urlsOf(l.web.requestsFor(url)), url)
	}
	l.web.wantNoRequest(t, archived+"then.pdf")
	l.wantRows(t, "SELECT mode, toYear(fetched_at) = 2021 FROM fetches WHERE url = '"+archived+"'", "import\t1", "live\t0")
	// The archived page has a second copy now, from the web, which the last replay scored too.
	wantSame(t, "predictions", l.compacted(t, "predictions"),
		crawled+" MODE_LIVE", crawled+" MODE_SHADOW", crawled+" MODE_REPLAY",
		archived+" MODE_IMPORT", archived+" MODE_SHADOW", archived+" MODE_REPLAY", archived+" MODE_LIVE", archived+" MODE_REPLAY")
	wantSame(t, "links", l.compacted(t, "links"),
		crawled+" MODE_LIVE", crawled+" MODE_REPLAY", archived+" MODE_IMPORT", archived+" MODE_REPLAY", archived+" MODE_LIVE")
}

func TestReplayAndLabelOnAStoppedLibrary(t *testing.T) {
	t.Parallel()
	const root = "http://archived.example.org/"
	kept, lost := paperPDF("Kept"), paperPDF("Lost")
	l := newLibrary(t, site{})
	l.command(t, "run", "--until-idle", "--expire-after", "1ms", "--warc", file(t, warcRecord(root, "", "text/html", homepageHTML("Archie Ved", "kept.pdf"))+
		warcRecord(root+"kept.pdf", "", "application/pdf", kept)+warcRecord(root+"lost.pdf", "", "application/pdf", lost)+
		warcRecord(root+"menu.pdf", "", "application/pdf", string(sampleweb.PDF("Soup of the day"))))).succeeds(t)

	out := filepath.Join(t.TempDir(), "documents.jsonl.gz")
	l.command(t, "replay", "documents", "--from", "1h", "--out", out).succeeds(t)
	l.command(t, "replay", "papers", "--out", out).fails(t, "exists", "--overwrite")
	l.command(t, "replay", "papers", "--out", out, "--overwrite", "--partition", "99").fails(t, "no partition 99")
	zipped, err := os.ReadFile(out)
	must(t, err)
	unzipped, err := gzip.NewReader(bytes.NewReader(zipped))
	must(t, err)
	lines, err := io.ReadAll(unzipped)
	must(t, err)
	wantSame(t, "lines", strings.Split(strings.TrimSpace(string(lines)), "\n"), l.command(t, "tail", "documents").succeeds(t).stdout.lines()...)
	files, err := filepath.Glob(out + "*")
	must(t, err)
	wantSame(t, "files", files, out)

	const fetches = "SELECT url, outcome, mode FROM fetches"
	before := l.query(t, fetches)
	l.command(t, "replay", "crawl-outcomes", "--through", "sink").succeeds(t)
	l.wantRows(t, fetches, before...)

	must(t, os.Remove(l.blob(hashOf(lost))))
	again := l.command(t, "replay", "documents", "--through", "extract")
	again.fails(t, "1 record, named above")
	wantMention(t, again.stderr.String(), hashOf(lost), "1 to papers", "1 PDF that had expired")
	l.command(t, "replay", "candidate-urls", "--through", "frontier").fails(t, "polite")
	l.command(t, "replay", "links", "--through", "classify").fails(t, "classify reads fetched-pages")

	l.command(t, "label", "--file", file(t, "url,kind", root+",lab", root+"x,labb")).fails(t, "nothing was recorded", "input:3")
	labels := file(t, "url,kind", root+",lab", "http://unseen.example.org/,yes", root+"undecided,")
	wantMention(t, l.command(t, "label", "--file", labels, "--by", "Noor").succeeds(t).stderr.String(), "2 new", "Skipped 1 row", "http://unseen.example.org/")
	wantMention(t, l.command(t, "label", "--file", labels).succeeds(t).stderr.String(), "0 new", "2 as before")
	l.command(t, "label", "unseen.example.org", "withdraw").succeeds(t)
	l.command(t, "run", "--until-idle").succeeds(t)
	l.wantRows(t, "SELECT url, kind, author FROM labels", root+"\tlab\tNoor")
}
