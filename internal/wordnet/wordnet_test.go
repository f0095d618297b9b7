package wordnet

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/testenv"
)

func TestLemmasAndTheirInflectionsAreWords(t *testing.T) {
	d, err := Open(DefaultDir)
	if err != nil {
		testenv.Missing(t, "WordNet (deploy/wordnet/install.sh)")
	}
	for word := range strings.FieldsSeq(`people Faculty publications theses universities classes taught lectured
		supervising newest better quickly boxesful computer_science`) {
		if !d.Has(word) {
			t.Errorf("%q is no word", word)
		}
	}
	// The last three have the ending of another part of speech than their stem's.
	for _, word := range []string{"", " ", "jdoe", "cs101", "~people", "the", "universitys1", "facultying", "quicklys", "thesisest"} {
		if d.Has(word) {
			t.Errorf("%q is a word", word)
		}
	}
}

func TestAMissingOrEmptyDatabaseSaysHowToGetOne(t *testing.T) {
	empty := t.TempDir()
	if err := os.WriteFile(filepath.Join(empty, "index.noun"), []byte("  1 a licence\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{t.TempDir(): "no such file", empty: "has no words"} {
		_, err := Open(dir)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "deploy/wordnet/install.sh") {
			t.Errorf("got %v, want %q and advice", err, want)
		}
	}
}
