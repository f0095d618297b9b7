package labels

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gleaner-project/gleaner/internal/pagekind"
	"github.com/gleaner-project/gleaner/internal/weburl"
)

// read takes ADA and BO for two URLs.
func read(t *testing.T, text string) (File, error) {
	path := filepath.Join(t.TempDir(), "labels")
	must(t, os.WriteFile(path, []byte(strings.NewReplacer("ADA", "http://ada.example.org/", "BO", "http://bo.example.org/").Replace(text)), 0o600))
	return ReadFile(path)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("URL\tKind\r\nada.example.org\tyes\r\nbo.example.org\tno\r\n")
	must(t, err)
	want := []Label{{URL: "http://ada.example.org/", Kind: pagekind.Homepage}, {URL: "http://bo.example.org/", Kind: pagekind.NotHomepage}}
	for name, c := range map[string]struct {
		text  string
		blank int
	}{
		"Excel":                 {text: "\ufeffsep=;\r\nChecked in May;;\r\n;;\r\nLink;Note;Page type\r\nADA;\"a;\r\nb\";Home Page\r\n;;\r\nBO;;Not homepage\r\n"},
		"UTF-16":                {text: utf16},
		"homepage heads labels": {text: "Address,Homepage?\nADA,TRUE\nBO,0\n"},
		"homepage heads URLs":   {text: "Kind,Homepage\nhomepages,ADA\nN,BO\n"},
		"beside a model's kind": {text: "url,homepage,kind,label\nADA,false,lab,yes\nBO,true,homepage,no\n"},
		"no header":             {text: "# checked\nADA,homepage\nBO,not-homepage\n"},
		"spaces":                {text: "ADA  home page\nBO not homepage\n"},
		"files joined":          {text: "url,kind\nADA,yes\nurl,kind\nBO,no\nhttps://www.ada.example.org/index.html,homepage\n"},
		"half done":             {text: "url,kind,title\nADA,yes,Caf\xe9\nhttp://c.example.org/,,\nhttp://d.example.org/,?\nBO,no\nTotal: 4\n", blank: 3},
		"JSON Lines":            {text: `{"url": "http://c.example.org/"}` + "\n" + `{"url": "ADA", "homepage": true}` + "\n\n" + `{"url": "BO", "homepage": 0}`, blank: 1},
		"JSON array":            {text: `[{"URL": "ADA", "Label": "Homepage"},` + "\n" + `{"URL": "BO", "Label": "no", "audit": false}]`},
	} {
		if got, err := read(t, c.text); err != nil || !slices.Equal(got.Labels, want) || got.Blank != c.blank {
			t.Errorf("%s: got %+v and %v", name, got, err)
		}
	}
}

func TestKindsAsPeopleWriteThem(t *testing.T) {
	spellings := map[pagekind.Kind][]string{
		pagekind.Publications: {"publication", "Publication list", "publications page"}, pagekind.PersonalSubpage: {"Personal sub-pages", "personal_subpage"},
		pagekind.Lab: {"LABS", "lab page"}, pagekind.Directory: {"directories"}, "": {"Withdraw"},
	}
	for _, kind := range append(pagekind.All(), pagekind.NotHomepage) {
		spellings[kind] = append(spellings[kind], string(kind))
	}
	for want, texts := range spellings {
		for _, text := range texts {
			if got, err := parseKind(text); err != nil || got != want {
				t.Errorf("%q is %q (%v), want %q", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"", "page", "hompage", "-1", "2", "0.93", "none", "lab?", "personal page"} {
		if got, err := parseKind(text); err == nil {
			t.Errorf("%q was taken for %q", text, got)
		}
	}
}

func TestBadFilesNameTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "it is empty",
		"url,kind\nADA,\n":                      "no row has a label",
		"url\nADA\n":                            `line 1: cannot find the URLs and their labels`,
		"url,verdict\nADA,yes\n":                `line 1: cannot find the URLs and their labels`,
		`{"url": "ADA", "verdict": "yes"}`:      `cannot find the URLs and their labels`,
		"url,type,class\nADA,yes,no\n":          `"type" and "class" could be meant`,
		"url,kind\nADA,yes\n\nBO,hompage\n":     `labels:4: "hompage" is not a kind`,
		"ada.example.org,hompage\nBO,no\n":      `labels:1: "hompage" is not a kind`,
		"url,kind\nAda Lovelace,yes\n":          `labels:2: "Ada Lovelace" is not a URL`,
		"url,kind\n,yes\n":                      "labels:2: the row has no url",
		"url,kind\nADA?a=1,2,yes\n":             "labels:2: the row has 3 cells",
		"url,kind\nADA,yes\nADAindex.html,lab":  "labels:3: http://ada.example.org/index.html is labelled lab here and homepage on line 2",
		`{"url": "ADA", "kind": "lab"}` + "\n{": "labels:2: invalid JSON",
		strings.Repeat("ADA,x\n", 25):           "and 5 more bad rows",
	} {
		if got, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) || got.Labels != nil {
			t.Errorf("%.60q gave %v, want %q", text, err, want)
		}
	}
}

func TestAuditSheets(t *testing.T) {
	sampled, other := urlsFor(Audit, 2), urlsFor(Train, 1)[0]
	sheet := fmt.Sprintf("url,kind,title,audit\n%s,lab,\"One, two\",2026-12\n%s,yes,Three,Dec-26\n%s,no,,", sampled[0], sampled[1], other)
	got, err := read(t, sheet)
	want := []Label{{sampled[0], pagekind.Lab, true}, {sampled[1], pagekind.Homepage, true}, {other, pagekind.NotHomepage, false}}
	if err != nil || !slices.Equal(got.Labels, want) {
		t.Errorf("got %+v and %v", got, err)
	}
	if _, err := read(t, sheet+"2026-12"); err == nil || !strings.Contains(err.Error(), "labels:4: "+other+" is not in the audit sample") {
		t.Errorf("a page outside the sample gave %v", err)
	}
}

func TestASheetsURLIsTakenAsItWasFetched(t *testing.T) {
	var url string
	for i := 0; url == "" || UseOf(url) != Audit; i++ {
		url = fmt.Sprintf("https://example.org/?a=%d&amp;b=2", i)
	}
	if got, err := read(t, "url,kind,audit\n"+url+",lab,2026-12"); err != nil || got.Labels[0].URL != url {
		t.Errorf("got %+v and %v", got, err)
	}
}

func FuzzReadFile(f *testing.F) {
	for _, seed := range []string{"url,kind,audit\nADA,lab,\n", "ADA yes\n", "sep=;\nADA;no", `[{"url": "ADA", "kind": 1}, 2]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := read(t, text)
		seen := map[string]bool{}
		for _, label := range file.Labels {
			if _, err := weburl.Parse(label.URL); err != nil || seen[weburl.Key(label.URL)] {
				t.Errorf("%q is not a URL, or is there twice", label.URL)
			}
			seen[weburl.Key(label.URL)] = true
		}
	})
}
