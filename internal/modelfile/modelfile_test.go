package modelfile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func sealed(t *testing.T) []byte {
	t.Helper()
	file, err := Seal("citations", 2, map[string]int{"size": 3}, []byte("abc"))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestOpensWhatWasSealed(t *testing.T) {
	var header map[string]int
	format, payload, err := Open(sealed(t), "citations", 3, &header)
	if err != nil || format != 2 || string(payload) != "abc" || !maps.Equal(header, map[string]int{"size": 3}) {
		t.Errorf("got format %d, %v, %q and the error %v", format, header, payload, err)
	}
	if got := Version("crf", sealed(t)); got != "crf-d90a80d1dc59" {
		t.Errorf("the version is %s: the envelope has changed", got)
	}
}

func TestSaysWhyAFileIsRefused(t *testing.T) {
	for _, c := range []struct {
		file   []byte
		task   string
		newest int
		want   string
	}{
		{[]byte("<html>"), "citations", 2, "`gleaner train citations` writes those"},
		{sealed(t), "profiles", 2, `is for "citations", not for profiles`},
		{sealed(t), "citations", 1, "upgrade Gleaner"},
		{sealed(t)[:40], "citations", 2, "damaged"},
	} {
		if _, _, err := Open(c.file, c.task, c.newest, new(any)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestNoticesDamageAnywhere(t *testing.T) {
	file := sealed(t)
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, file[:i]} {
			if _, _, err := Open(damaged, "citations", 9, new(any)); err == nil {
				t.Errorf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestWriteReplacesAFileAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path, folder := filepath.Join(dir, "a.model"), filepath.Join(dir, "folder")
	for _, content := range []string{"old", "new"} {
		if err := Write(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := Write(folder, nil); err == nil {
		t.Error("it replaced a folder")
	}
	content, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(content) != "new" || len(entries) != 2 {
		t.Errorf("the file has %q, and its folder %v", content, entries)
	}
}
