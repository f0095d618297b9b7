package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/pjrt/pjrttest"
)

func writePacked(t *testing.T, path string, data []byte) {
	t.Helper()
	if filepath.Ext(path) == ".gz" {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(data)
		if err := errors.Join(err, w.Close()); err != nil {
			t.Fatal(err)
		}
		data = packed.Bytes()
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// writeFolders writes 20 people's and 20 courses' sites to each split, in both formats.
func writeFolders(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	var labels, webkb []byte
	for s, split := range []string{"train", "dev"} {
		var warc []byte
		for i := range 20 {
			for _, p := range []struct{ url, html, kind string }{
				{"https://site1%03d.example.org/", "<p>I am a professor and study logic", "homepage"},
				{"https://site1%03d.example.org/notes/old.html", "<p>I am a professor and study logic", "personal-subpage"},
				{"https://site2%03d.example.org/", "<p>This course has homework and exams", "course"},
			} {
				address := fmt.Sprintf(p.url, 100*s+i)
				response := "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + p.html
				warc = fmt.Appendf(warc, "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: %s\r\n"+
					"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", address, len(response), response)
				labels = fmt.Appendf(labels, `{"url":%q,"split":%q,"kind":%q}`+"\n", address, split, p.kind)
				webkb = fmt.Appendf(webkb, `{"url":%q,"split":%q,"label":%q,"html":%q}`+"\n",
					strings.Replace(address, ".org", ".edu", 1), split, p.kind, p.html)
			}
		}
		writePacked(t, filepath.Join(dir, split+"-00.warc.gz"), warc)
	}
	writePacked(t, filepath.Join(dir, "pages.jsonl"), labels)
	writePacked(t, filepath.Join(dir, "pages.jsonl.gz"), webkb)
	return dir
}

func runTrain(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	cmd := newRootCommand()
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	cmd.SetArgs(append([]string{"train", "--xla", "xla:" + pjrttest.Plugin(t), "--out", filepath.Join(t.TempDir(), "model"), "--steps", "3"}, args...))
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

// Scripts read these lines.
func TestTrainPrintsItsScores(t *testing.T) {
	dir := writeFolders(t)
	for want, args := range map[string][]string{
		"web dev 60 20, web-moved dev 60 20, webkb dev 60 20, ": {"--webkb", dir, "--score", "dev,test"},
		"web folds 120 40, web-moved folds 120 40, ":            {"--folds", "2"},
	} {
		out, err := runTrain(t, append(args, "--web", dir, "--network", "url")...)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		for text := range strings.Lines(out) {
			var line map[string]any
			if err := json.Unmarshal([]byte(text), &line); err != nil || line["f1"] == nil || line["precision"] == nil || line["right"] == nil {
				t.Fatalf("%s: %v", text, err)
			}
			got += fmt.Sprintf("%v %v %v %v, ", line["data"], line["split"], line["pages"], line["homepages"])
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTrainSaysWhatIsWrong(t *testing.T) {
	labelled := func(text string) []string {
		dir := writeFolders(t)
		writePacked(t, filepath.Join(dir, "pages.jsonl"), []byte(text))
		return []string{"--web", dir}
	}
	const home = `{"url":"https://site1001.example.org/","split":"train","kind":"homepage"}` + "\n"
	for want, args := range map[string][]string{
		"name the labelled pages":     nil,
		"--rounds needs --replay":     {"--web", "x", "--rounds", "2"},
		"add --replay":                {"--web", "x", "--from", "7d"},
		"add --start random":          {"--replay", "--network", "url"},
		"unknown network":             {"--web", "x", "--network", "svm"},
		"no gleaner run has used":     {"--replay", "--data", t.TempDir()},
		"at least 2 folds":            {"--web", "x", "--folds", "1"},
		"pages.jsonl.gz: no such":     {"--webkb", t.TempDir()},
		"pages.jsonl, row 2":          labelled(home + "{oops"),
		"row 1: a label needs":        labelled(`{"url":"https://site1001.example.org/"}`),
		"both homepages and other":    labelled(home),
		"https://absent.example.org/": labelled(strings.Replace(home, "site1001", "absent", 1)),
	} {
		if _, err := runTrain(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
