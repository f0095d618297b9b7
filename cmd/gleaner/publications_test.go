package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/gleaner-project/gleaner/internal/publist/evaluate"
)

// publicationFolder has six pages in each split, each with two entries of two lines.
func publicationFolder(t *testing.T) string {
	t.Helper()
	const (
		body = "<h2>Publications</h2><p>Sediment transport in braided rivers<br>Mira Okonkwo and Li Na, 2024" +
			"<p>A Bayesian view of flood frequency<br>Jonas Weber and Mira Okonkwo, 2022<h2>Contact</h2>Room 12"
		labels = `[{"text": "Sediment transport in braided rivers Mira Okonkwo and Li Na, 2024", "multiline": true},` +
			`{"text": "A Bayesian view of flood frequency Jonas Weber and Mira Okonkwo, 2022", "multiline": true}]`
		response = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + body
	)
	files := map[string][]byte{}
	for _, split := range []string{"train", "dev"} {
		var archive bytes.Buffer
		zipped := gzip.NewWriter(&archive)
		for i := range 6 {
			url := fmt.Sprintf("https://%s%d.example.org/", split, i)
			_, _ = fmt.Fprintf(zipped, "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: %s\r\nWARC-Date: 2026-01-01T00:00:00Z\r\n"+
				"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", url, len(response), response)
			files["publications.jsonl"] = fmt.Appendf(files["publications.jsonl"], `{"url": %q, "split": %q, "publications": %s}`+"\n", url, split, labels)
		}
		if err := zipped.Close(); err != nil {
			t.Fatal(err)
		}
		files[split+"-00.warc.gz"] = archive.Bytes()
	}
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func runPublicationsCommand(cmd *cobra.Command, args ...string) (string, error) {
	var out strings.Builder
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.Execute()
	return out.String(), err
}

func TestPublicationFindersAreTrainedAndCompared(t *testing.T) {
	web, model := publicationFolder(t), filepath.Join(t.TempDir(), "new.model")
	if _, err := runPublicationsCommand(newTrainPublicationsCommand(), "--web", web, "--out", model); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]struct{ right, gold int }{
		"--models=" + model: {12, 12}, "--models=line-only": {0, 12}, "--folds=2": {24, 24},
	} {
		out, err := runPublicationsCommand(newEvaluatePublicationsCommand(), "--web", web, "--json", flag)
		var o evaluate.Outcome
		if err != nil || json.Unmarshal([]byte(out), &o) != nil {
			t.Fatal(out, err)
		}
		if got := o.MultiLine.Exact; got.Right != want.right || got.Gold != want.gold {
			t.Errorf("%s: got %s", flag, out)
		}
	}
	out, err := runPublicationsCommand(newEvaluatePublicationsCommand(), "--web", web, "--models", model+",line-only")
	if err != nil || !strings.Contains(out, "1.000 / 1.000") || !strings.Contains(out, `missed "Sediment transport`) {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestPublicationCommandsSayWhatIsWrong(t *testing.T) {
	web := publicationFolder(t)
	labels := filepath.Join(web, "publications.jsonl")
	for want, args := range map[string][]string{
		"with --web":            {},
		`no page of the split`:  {"--web", web, "--split", "holdout"},
		"line-only, pubse or a": {"--web", web, "--models", "lineonly"},
		"not a model file":      {"--web", web, "--models", labels},
		"cannot score the file": {"--web", web, "--models", labels, "--folds", "2"},
		"the number of sites":   {"--web", web, "--folds", "13"},
	} {
		if _, err := runPublicationsCommand(newEvaluatePublicationsCommand(), args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", args, err)
		}
	}
}
