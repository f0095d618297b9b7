//go:build linux

package e2e

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ClickHouse/clickhouse-go/v2"

	"github.com/gleaner-project/gleaner/internal/sampleweb"
)

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return string(body)
}

type tailLine struct {
	Value struct {
		URL          string
		ModelVersion string `json:"model_version"`
	}
	Error string
}

func TestWorkingWithARunningPipeline(t *testing.T) {
	t.Parallel()
	l := newLibrary(t, sampleweb.Handler())
	run := l.start(t)
	metrics := run.metricsURL(t)
	follower := l.command(t, "tail", "--follow", "documents")
	l.wantRows(t, "SELECT homepages FROM funnel", "0")

	l.command(t, "submit", "--names", sampleNames(t)).succeeds(t)
	l.awaitRows(t, "SELECT homepages, (SELECT count() FROM documents WHERE verdict != '' AND parent_url != '') FROM funnel", "6\t10")
	l.wantSampleResults(t)

	t.Run("tail follows", func(t *testing.T) {
		eventually(t, "tail prints every document", func() bool { return len(follower.stdout.lines()) >= len(sampleweb.Documents()) })
		follower.interrupt(t).succeeds(t)
		for url := range sampleweb.Documents() {
			wantMention(t, follower.stdout.String(), `"`+url+`"`)
		}
	})
	t.Run("metrics count the work", func(t *testing.T) {
		wantMention(t, get(t, metrics),
			`gleaner_records_written_total{processor="fetch",topic="documents"} 10`+"\n",
			`gleaner_outcomes_total{outcome="robots-denied",processor="frontier"}`,
			`gleaner_lag_records{processor="sink"}`)
	})
	t.Run("the printed account reads and cannot write", func(t *testing.T) {
		options, err := clickhouse.ParseDSN(run.announced(t, `clickhouse://\S+`))
		must(t, err)
		db := clickhouse.OpenDB(options)
		defer func() { _ = db.Close() }()
		for _, sql := range []string{
			"INSERT INTO base_documents (url) VALUES ('x')", "TRUNCATE TABLE base_documents", "DROP VIEW homepages",
			"ALTER TABLE base_documents DELETE WHERE true", "CREATE TABLE mine (x Int8) ENGINE = Memory",
		} {
			if _, err := db.Exec(sql); err == nil {
				t.Errorf("the analyst could %s", sql)
			}
			l.command(t, "query", sql).fails(t)
		}
		var documents int
		must(t, db.QueryRow("SELECT count() FROM documents").Scan(&documents))
		if documents != len(sampleweb.Documents()) {
			t.Errorf("the analyst sees %d documents", documents)
		}
	})
	t.Run("the database needs a password", func(t *testing.T) {
		server := strings.TrimSuffix(run.announced(t, `http://\S+/play`), "play")
		query := server + "?query=" + url.QueryEscape("SELECT url FROM gleaner.homepages")
		password := strings.TrimPrefix(run.announced(t, `analyst:\w+`), "analyst:")
		wantMention(t, get(t, query+"&user=analyst&password="+password), sampleweb.Homepages()...)
		for _, login := range []string{"", "&user=analyst", "&user=analyst&password=wrong"} {
			wantMention(t, get(t, query+login), "DB::Exception")
		}
	})

	run.interrupt(t).succeeds(t)
	t.Run("query and tail work after the run", func(t *testing.T) {
		l.wantSampleResults(t)
		var predicted []string
		for _, line := range jsonLines[tailLine](t, l, "tail", "predictions") {
			predicted = append(predicted, line.Value.URL+"\t"+line.Value.ModelVersion)
		}
		l.wantRows(t, "SELECT url, model_version FROM pages", predicted...)
	})
}

func TestSubmitQueuesForTheNextRunAndReportsBadRows(t *testing.T) {
	t.Parallel()
	l := newLibrary(t, site{"http://one.example.org/": page(), "http://two.example.org/": page()})
	staff := file(t, "Name;Website", "Una One;one.example.org", "Bad Row;mailto:bad@example.org", "Tu Two;http://two.example.org/")
	wantMention(t, l.command(t, "submit", "--seeds", staff).succeeds(t).stderr.String(), staff+":3:", "gleaner run")
	l.run(t)
	l.wantRows(t, "SELECT url, origin_kind FROM pages", "http://one.example.org/\tseed", "http://two.example.org/\tseed")
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	t.Parallel()
	const root = "http://deep.example.org/"
	l := newLibrary(t, site{root: page("1.html"), root + "1.html": page("2.html"), root + "2.html": page("3.html")})
	config := file(t, "seeds: ["+file(t, root)+"]", "until-idle: true", "host-delay: 30ms", "contact: file@example.org", "max-depth: 0")
	l.env = append(l.env, "GLEANER_CONTACT=variable@example.org", "GLEANER_MAX_DEPTH=1")
	l.command(t, "run", "--config", config, "--contact", contact).succeeds(t)

	l.web.wantPolite(t, hostDelay)
	l.wantRows(t, "SELECT url FROM pages", root, root+"1.html")
}

func TestDemoNeedsNothing(t *testing.T) {
	t.Parallel()
	l := newLibrary(t, site{})
	demo := startProcess(t, l.env, []string{"demo"}).succeeds(t)
	wantMention(t, demo.stdout.String(), sampleweb.Homepages()...)
	wantMention(t, demo.stdout.String(), "Amara Okonjo", "Gossip Protocols for Sleeping Sensors")
	l.web.wantNoRequest(t, "")
	_, err := os.Stat(filepath.Join(demo.cmd.Dir, "gleaner-demo"))
	must(t, err)
}
