package profile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/profile"
)

func fitSmall(t *testing.T, seed uint64) []byte {
	t.Helper()
	corpus := profile.Corpus{Names: []string{"Helen Marsh", "Holm, Peter", "Mei Lin"}}
	for _, c := range homepages {
		labels := strings.Split(c.want, " | ")
		corpus.Examples = append(corpus.Examples, profile.Example{Page: parse(t, c.markup), Name: labels[0], Position: labels[1], Affiliation: labels[2]})
	}
	file, err := profile.Fit(t.Context(), corpus, seed)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

const (
	newPage    = `<title>Rui Costa</title><h1>Rui Costa</h1><p>I was a postdoc at Westmoor University. I am a lecturer at Southgate University.`
	newProfile = "Rui Costa | professor | Southgate University"
)

func TestFitLearnsAndRepeats(t *testing.T) {
	file := fitSmall(t, 1)
	if !bytes.Equal(file, fitSmall(t, 1)) || bytes.Equal(file, fitSmall(t, 2)) {
		t.Error("the file does not follow from the seed")
	}
	reader, err := profile.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if got := fieldsOf(reader.Read(parse(t, newPage))); got != newProfile {
		t.Errorf("got %q", got)
	}
}

// The file was fitted to the homepages of these tests by the first release with profiles. Never replace it.
func TestAReleasedModelReadsAsItDid(t *testing.T) {
	reader := open(t, profile.Config{Model: "testdata/profile-1.model"})
	if got := fieldsOf(reader.Read(parse(t, newPage))); got != newProfile {
		t.Errorf("got %q", got)
	}
	for _, c := range homepages[:8] {
		if got := fieldsOf(reader.Read(parse(t, c.markup))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	later, err := modelfile.Seal("profiles", 1, map[string]string{"features": "profile-99"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	whole := fitSmall(t, 1)
	for want, file := range map[string][]byte{"upgrade": later, "damaged": whole[:len(whole)-1]} {
		path := filepath.Join(t.TempDir(), "profiles.model")
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := profile.Open(profile.Config{Model: path}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
