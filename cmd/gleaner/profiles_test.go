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

	"github.com/gleaner-project/gleaner/internal/profile/labelled"
)

// profileFolder has four pages in each split. The last one's position is labelled wrongly.
func profileFolder(t *testing.T) string {
	t.Helper()
	files := map[string][]byte{}
	for _, split := range []string{"train", "dev"} {
		var archive bytes.Buffer
		zipped := gzip.NewWriter(&archive)
		for i, name := range []string{"Helen Marsh", "Peter Holm", "Mei Lin", "Jan Novak"} {
			url, position := fmt.Sprintf("https://%s%d.example.org/", split, i), "professor"
			if split == "dev" && i == 3 {
				position = "postdoc"
			}
			response := "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<h1>" + name + "</h1><p>I am a professor at Eastfield University."
			_, _ = fmt.Fprintf(zipped, "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: %s\r\nWARC-Date: 2026-01-01T00:00:00Z\r\n"+
				"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", url, len(response), response)
			files["profiles.jsonl"] = fmt.Appendf(files["profiles.jsonl"],
				`{"url": %q, "split": %q, "name": %q, "position": %q, "affiliation": "The Eastfield University"}`+"\n", url, split, name, position)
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

func runProfilesCommand(cmd *cobra.Command, args ...string) (string, error) {
	var out strings.Builder
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.Execute()
	return out.String(), err
}

func TestProfilesAreTrainedAndScored(t *testing.T) {
	web, model := profileFolder(t), filepath.Join(t.TempDir(), "new.model")
	if _, err := runProfilesCommand(newTrainProfilesCommand(), "--web", web, "--out", model); err != nil {
		t.Fatal(err)
	}
	for flag, wantPosition := range map[string]float64{"--profile-model=" + model: 3.0 / 4, "--folds=2": 7.0 / 8} {
		out, err := runProfilesCommand(newEvaluateProfilesCommand(), "--web", web, "--json", flag)
		var r labelled.Report
		if err != nil || json.Unmarshal([]byte(out), &r) != nil {
			t.Fatal(out, err)
		}
		if r.Name != 1 || r.Affiliation != 1 || r.Position != wantPosition || r.Confusion["postdoc"]["professor"] != 1 || len(r.Errors) != 1 {
			t.Errorf("%s: got %s", flag, out)
		}
	}
}

func TestEvaluateProfilesSaysWhatIsWrong(t *testing.T) {
	web := profileFolder(t)
	for want, args := range map[string][]string{
		"with --web":       {},
		`the split "tset"`: {"--web", web, "--split", "tset"},
		"add --folds":      {"--web", web, "--aminer", web},
		"as many sites":    {"--web", web, "--folds", "9"},
	} {
		if _, err := runProfilesCommand(newEvaluateProfilesCommand(), args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
