package reading

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/publist"
)

const home = "https://cs.example.edu/~ada/"

func TestAnEntrysLinks(t *testing.T) {
	for _, c := range []struct {
		name string
		// Each link is a URL, a space and its anchor.
		links           []string
		pdf, doi, arxiv string
		others          []string
	}{
		{name: "none"},
		{
			name:  "the paper among its extras",
			links: []string{home + "a.pdf Slides", home + "a_poster.pdf ", "https://bob.example.org/ Bob", home + "a.zip pdf", home + "b.pdf PDF"},
			pdf:   home + "b.pdf",
		},
		{name: "a word of the title is no extra", links: []string{home + "talk-radio.pdf pdf"}, pdf: home + "talk-radio.pdf"},
		{name: "an abstract", links: []string{"http://arxiv.org/abs/2101.00001v2 arXiv"}, pdf: "https://arxiv.org/pdf/2101.00001v2", arxiv: "2101.00001"},
		{name: "an old abstract", links: []string{"https://arxiv.org/abs/hep-th/9901001 arXiv"}, pdf: "https://arxiv.org/pdf/hep-th/9901001", arxiv: "hep-th/9901001"},
		{name: "a file without its extension", links: []string{home + "get?id=3 [pdf]"}, pdf: home + "get?id=3"},
		{name: "the title leads to a page", links: []string{home + "radio/ On Talk Radio"}, others: []string{home + "radio/"}},
		{
			name:  "a DOI, and not that of the data",
			links: []string{"https://doi.org/10.5281/zenodo.1 data", "https://press.example.com/doi/pdf/10.1000/a%3Cb%3E(2).pdf?x=1 pdf"},
			pdf:   "https://press.example.com/doi/pdf/10.1000/a%3Cb%3E(2).pdf?x=1", doi: "10.1000/a<b>(2)",
		},
		{
			name:  "the DOI that is called so, without the publisher's number",
			links: []string{"https://a.example/10.5281/zenodo.1 badge", "https://a.example/doi/10.1093/radio/btab123/6123456 [DOI]"},
			doi:   "10.1093/radio/btab123",
		},
	} {
		var entry publist.Entry
		for _, link := range c.links {
			url, anchor, _ := strings.Cut(link, " ")
			entry.Links = append(entry.Links, publist.Link{URL: url, Anchor: anchor})
		}
		got := publicationOf(home, entry, citation.Citation{Fields: map[string]string{citation.Title: "On Talk Radio"}})
		others := slices.DeleteFunc(slices.Clone(got.GetPaperUrls()), func(url string) bool { return url == c.pdf })
		if got.GetPdfUrl() != c.pdf || got.GetDoi() != c.doi || got.GetArxivId() != c.arxiv || !slices.Equal(others, c.others) {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestTheTextsYearComesBeforeTheHeadings(t *testing.T) {
	for field, want := range map[string]uint32{"2019b": 2019, "": 2021, "in press": 2021} {
		parsed := citation.Citation{Fields: map[string]string{citation.Year: field}}
		if got := publicationOf(home, publist.Entry{Year: 2021}, parsed).GetYear(); got != want {
			t.Errorf("%q gave %d, want %d", field, got, want)
		}
	}
}

func listOf(entries int) []byte {
	page := []byte("<title>Ada Byron</title><h1>Ada Byron</h1><p>Pronouns: she/her<p>I am a professor at Northfield University.<h2>Publications</h2><ol>")
	for i := range entries {
		page = fmt.Appendf(page, `<li>A. Byron and C. Babbage. Counting with engines of order %[1]d. <i>Journal of Engines</i>, 12(3):45-67, 2020. [<a href="%[1]d.pdf">pdf</a>]`, i)
	}
	return page
}

func TestReadingAPage(t *testing.T) {
	list := filepath.Join(t.TempDir(), "universities.csv")
	if err := os.WriteFile(list, []byte("GB,Northfield University,http://www.example.edu/\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for pronouns, config := range map[string]Config{"": {Institutions: []string{list}}, "she/her": {Institutions: []string{list}, Pronouns: true}} {
		reader, err := Open(config)
		if err != nil {
			t.Fatal(err)
		}
		read, err := reader.Read(home, "text/html", listOf(3))
		if err != nil {
			t.Fatal(err)
		}
		if read.GetName() != "Ada Byron" || read.GetInstitution() != "Northfield University" || read.GetPronouns() != pronouns || len(read.GetPublications()) != 3 {
			t.Fatalf("got %v", read)
		}
		if p := read.GetPublications()[2]; p.GetPdfUrl() != home+"2.pdf" || p.GetYear() != 2020 || p.GetAuthors()[1].GetFamily() != "Babbage" {
			t.Errorf("got %v", p)
		}
	}
}

// A message that holds invalid UTF-8 cannot be written.
func FuzzAnyPageMakesAMessage(f *testing.F) {
	reader, err := Open(Config{})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(listOf(2))
	f.Add([]byte(strings.ReplaceAll(string(listOf(2)), "0.pdf", "https://doi.org/10.1000/%ff\xfe")))
	f.Fuzz(func(t *testing.T, body []byte) {
		read, err := reader.Read(home, "text/html; charset=utf-8", body)
		if err == nil {
			_, err = proto.Marshal(read)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
