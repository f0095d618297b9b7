package institution_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/institution"
	"github.com/gleaner-project/gleaner/internal/testenv"
)

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, paths ...string) *institution.List {
	t.Helper()
	list, err := institution.Load(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestFormats(t *testing.T) {
	const plain = "NA,\"Example University, North\",http://www.example.edu/\nDE,Other College,http://other.example.org/\n"
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte(plain)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for about, text := range map[string]string{
		"no header": plain,
		"notes":     strings.ReplaceAll(strings.Replace(plain, "NA", "na", 1), "/\n", "/,checked\n"),
		"gzip":      zipped.String(),
		"Excel":     "\ufeffOur partners;;\r\nWebsite;Institution;Country code\r\nEXAMPLE.edu;Example University, North;NA\r\n;Closed College;DE\r\n",
		"JSON": `[{"name": "Example University, North", "domains": ["example.net", "example.edu"], "web_pages": [], "country": "Namibia",
			"alpha_two_code": "NA", "state-province": null}]`,
	} {
		got, _ := load(t, write(t, text)).Of("CS.example.edu.")
		if want := (institution.Institution{Name: "Example University, North", Country: "NA", Domain: "example.edu"}); got != want {
			t.Errorf("%s: got %+v", about, got)
		}
	}
}

func TestOf(t *testing.T) {
	list := load(t, write(t, `name,url
Tenant College,http://example.edu/tenant/
Example University,http://www.example.edu/
Medical School,med.example.edu
Suffix,ac.uk
Pages,github.io
Lodger,https://sites.google.com/site/lodger
Google,google.com
Umlaut,universität.example
`), write(t, `name,affiliation,homepage,scholarid
A,Other Name,https://example.edu/~a,x
B,Other Name,https://example.edu/~b,x
C,Eastfield,https://cs.example.ac.uk/~c,x
D,Eastfield,https://www.example.ac.uk/d,x
E,Westmoor,https://www.example.ac.uk/e,x
F,Westmoor,https://f.example.org/,x
F.,Westmoor,https://f.example.org/,x
`))
	for host, want := range map[string]string{
		"example.edu:8080": "Example University", "a.med.example.edu": "Medical School", "www.xn--universitt-y5a.example": "Umlaut",
		"maths.example.ac.uk": "Eastfield", "research.google.com": "Google",
		"notexample.edu": "", "example.edu.example.com": "", "other.ac.uk": "", "ada.github.io": "", "sites.google.com": "", "f.example.org": "", "": "",
	} {
		if got, ok := list.Of(host); got.Name != want || ok != (want != "") {
			t.Errorf("Of(%q) = %+v, want %q", host, got, want)
		}
	}
	if _, ok := (*institution.List)(nil).Of("example.edu"); ok {
		t.Error("a nil list knows something")
	}
}

func TestBadListsSayWhatToDo(t *testing.T) {
	for text, want := range map[string]string{
		"example.edu\nexample.org\n":                "head them",
		"Example University,Namibia,example.edu\n":  "head them",
		"name,domain\n":                             "no row",
		"name,domain\nUniversit\xe9,example.edu\n":  `:2: the name is not UTF-8`,
		"name,domain\nA,a.example\n\"B,b.example\n": ":3:",
	} {
		if _, err := institution.Load(write(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPublicLists(t *testing.T) {
	for _, name := range []string{"world-universities.csv.gz", "world_universities_and_domains.json.gz", "csrankings.csv.gz"} {
		list := load(t, testenv.Shared(t, "data/lists/"+name))
		if got, _ := list.Of("www.cs.cornell.edu"); got.Name != "Cornell University" {
			t.Errorf("%s: got %+v", name, got)
		}
		if got, ok := list.Of("sites.google.com"); ok {
			t.Errorf("%s: a shared host is %+v", name, got)
		}
	}
}
