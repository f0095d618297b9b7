//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
	"github.com/gleaner-project/gleaner/internal/labels"
	"github.com/gleaner-project/gleaner/internal/testenv"
)

// The library of this test takes a lecturer's course page for their homepage. The built-in model does not.
const (
	lecturerHTML = `<!DOCTYPE html><title>CS %[1]d: Databases</title><h1>CS %[1]d: Databases, Fall term</h1>
<p>This course covers the design of database systems. Lectures are on Tuesday and Thursday in room %[1]d.
<h2>Syllabus</h2><p>Students will complete four homework assignments, a midterm and a final exam.
<h2>Grading</h2><p>Late homework loses a tenth of its grade each day. The textbook is optional.`
	shopHTML = `<!DOCTYPE html><title>Garden shop %[1]d</title><h1>Tools and seeds at low prices</h1>
<p>Buy online today, with free shipping on orders over %[1]d dollars. Add to cart. Our customers love our products.
<h2>Returns</h2><p>Terms of service. Privacy policy. All rights reserved.`
)

// addFamily adds sites of one page each, enough for every use of labels, and returns their URLs.
func addFamily(hosts site, name string, html func(number int) string) (urls []string) {
	wanted := map[labels.Use]int{labels.Train: 8, labels.Dev: 3, labels.HeldOut: 10, labels.Audit: 1}
	for i := 100; len(urls) < 22; i++ {
		url := fmt.Sprintf("http://%s-%d.example.org/", name, i)
		if use := labels.UseOf(url); wanted[use] > 0 {
			wanted[use]--
			hosts[url], urls = markup(html(i)), append(urls, url)
		}
	}
	return urls
}

func labelRows(urls []string, kind string) (rows []string) {
	for _, url := range urls {
		rows = append(rows, url+","+kind)
	}
	return rows
}

// roles maps each role to the last version that has it.
func (l *library) roles(t *testing.T) map[string]string {
	t.Helper()
	roles := map[string]string{}
	for _, model := range jsonLines[struct{ Version, Role string }](t, l, "models", "list", "--json") {
		roles[model.Role] = model.Version
	}
	return roles
}

func TestCrawlLabelRetrainPromoteAndRescore(t *testing.T) {
	t.Parallel()
	hosts := site{}
	professors := addFamily(hosts, "professor", func(i int) string { return homepageHTML(fmt.Sprint("Ada Example ", i)) })
	lecturers := addFamily(hosts, "lecturer", func(i int) string { return fmt.Sprintf(lecturerHTML, i) })
	shops := addFamily(hosts, "shop", func(i int) string { return fmt.Sprintf(shopHTML, i) })
	const inShadow, afterPromotion, afterRollback = "http://lecturer-1.example.org/", "http://lecturer-2.example.org/", "http://lecturer-3.example.org/"
	for i, url := range []string{inShadow, afterPromotion, afterRollback} {
		hosts[url] = markup(fmt.Sprintf(lecturerHTML, 901+i))
	}
	l := newLibrary(t, hosts)
	l.services = []string{"--brokers", testenv.Kafka(t), "--kafka-partitions", "2"}
	crawl := func(url string, want ...string) {
		t.Helper()
		l.command(t, "submit", "--urls", file(t, url)).succeeds(t)
		verdicts := "SELECT mode, model_version, homepage FROM predictions WHERE url = '" + url + "' ORDER BY mode"
		l.awaitRows(t, fmt.Sprintf("SELECT count() >= %d FROM (%s)", len(want), verdicts), "1")
		l.wantRows(t, verdicts, want...)
	}

	// One run lasts through all that follows.
	all := slices.Concat(professors, lecturers, shops)
	run := l.start(t, "--urls", file(t, all...))
	metrics := run.metricsURL(t)
	awaitModel := func(role, version string) {
		t.Helper()
		eventually(t, version+" is "+role, func() bool {
			return strings.Contains(get(t, metrics), fmt.Sprintf("gleaner_model_in_use{role=%q,version=%q} 1", role, version))
		})
	}
	l.awaitRows(t, "SELECT count() FROM pages", fmt.Sprint(len(all)))
	l.wantRows(t, "SELECT url FROM homepages", professors...)
	builtIn := l.roles(t)["serving"]
	l.command(t, "models", "promote", smallModel()).fails(t, "too few held-out labels", "gleaner label")

	rows := slices.Concat([]string{"url,kind"}, labelRows(professors, "homepage"), labelRows(lecturers, "homepage"), labelRows(shops, "other"))
	l.command(t, "label", "--file", file(t, rows...)).succeeds(t)
	trained := filepath.Join(t.TempDir(), "new.model")
	l.command(t, "train", "--replay", "--steps", "40", "--batch-size", "8", "--learning-rate", "0.003",
		"--out", trained, "--xla", "xla:"+pjrttest.Plugin(t)).succeeds(t)

	l.command(t, "models", "shadow", trained).succeeds(t)
	retrained := l.roles(t)["shadow"]
	awaitModel("shadow", retrained)
	crawl(inShadow, "live\t"+builtIn+"\tfalse", "shadow\t"+retrained+"\ttrue")
	l.wantRows(t, "SELECT url FROM homepages", professors...)
	l.wantRows(t, "SELECT url FROM disagreements", inShadow)

	wantMention(t, l.command(t, "models", "promote", retrained).succeeds(t).stderr.String(), "is better than "+builtIn+" on 30 held-out pages")
	awaitModel("serving", retrained)
	crawl(afterPromotion, "live\t"+retrained+"\ttrue")

	l.command(t, "replay", "fetched-pages", "--through", "classify").succeeds(t)
	l.awaitRows(t, "SELECT DISTINCT model_version FROM pages", retrained)
	l.wantRows(t, "SELECT url FROM homepages", slices.Concat(professors, lecturers, []string{inShadow, afterPromotion})...)
	l.wantRows(t, "SELECT url FROM disagreements", append(lecturers, inShadow)...)

	l.command(t, "models", "promote", "built-in").fails(t, builtIn+" is worse than "+retrained, "--force")
	damaged, err := os.ReadFile(trained)
	must(t, err)
	damaged[len(damaged)/2] ^= 1
	must(t, os.WriteFile(trained, damaged, 0o600))
	l.command(t, "models", "promote", trained, "--force").fails(t, "damaged")

	l.command(t, "models", "rollback").succeeds(t)
	awaitModel("serving", builtIn)
	crawl(afterRollback, "live\t"+builtIn+"\tfalse")
	l.awaitRows(t, "SELECT action, model_version FROM models ORDER BY happened_at",
		"add\t"+builtIn, "add\t"+retrained, "start-shadow\t"+retrained, "promote\t"+retrained, "roll-back\t"+builtIn)
	for _, url := range lecturers {
		if requests := l.web.requestsFor(url); len(requests) != 1 {
			t.Errorf("%s was fetched %d times", url, len(requests))
		}
	}
	run.interrupt(t).succeeds(t)
}
