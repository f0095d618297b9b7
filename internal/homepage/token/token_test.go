package token

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/page"
)

func spell(in Input, p page.Page) string {
	var texts []string
	for t := range in.Tokens(&p) {
		texts = append(texts, string(t.Text))
	}
	return strings.Join(texts, " ")
}

// Model files depend on these tokens. To change them, add an Input.
func TestURLTokens(t *testing.T) {
	for want, addresses := range map[string][]string{
		"<host> example org <depth0>": {
			"https://example.org", "http://www.Example.org:8080/", "https://example.org/index.html#top", "https://example.org//Default.aspx",
		},
		"<host> cs example edu </> <~> <depth0>": {
			"https://cs.example.edu/~mira", "https://cs.example.edu/%7Etomas/index.php",
		},
		"<host> example edu </> staff </> <~> </> old <hyphen> talks html <depth1>": {"https://example.edu/staff/~mira/old_talks.html"},
		"<host> cs <number> example edu </> <long> <query> <depth1>":                {"https://cs340.example.edu/" + strings.Repeat("a", 31) + "?p=1"},
		"<host> example org </> c </> d </> e </> f </> g </> h <depth4>":           {"https://example.org/a/b/c/d/e/f/g/h"},
		"<host> <depth0>": {"", "saved/pages/mira.html", "file:///saved/mira.html", "http://[bad"},
	} {
		for _, address := range addresses {
			if got := spell(URL, page.Page{URL: address}); got != want {
				t.Errorf("%s:\n got %s\nwant %s", address, got, want)
			}
		}
	}
}

func TestContentTokens(t *testing.T) {
	got := spell(Content, page.Page{Title: "Émile's Page", Text: "I am a Ph.D. student (2021).\n王 教授 <body>"})
	if want := "<title> émile s page <body> i am a ph d student <line> 王 教 授 body"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestEncodeKeepsTheCaseOfUnknownWordsAndStopsAtTheLimit(t *testing.T) {
	v := NewVocabulary([]string{"<title>", "<body>", "professor"})
	got := v.Encode(Content, Content.Tokens(&page.Page{Text: "Professor Okonkwo teaches professor"}), 5, nil)
	if want := []int32{3, 4, 5, unknownCapital, unknown}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("https://cs.example.edu/~mira/a-1.html?q", "Título", "İstanbul\n王\xff 12", uint8(7))
	f.Fuzz(func(t *testing.T, address, title, text string, limit uint8) {
		p := &page.Page{URL: address, Title: title, Text: text, Description: text, Headings: []string{title}, Links: []page.Link{{URL: address, Anchor: text}}}
		for _, in := range []Input{Address, Outline, Text, Links, PaperURL, PaperContent, URL, Content} {
			count := 0
			for token := range in.Tokens(p) {
				if count++; len(token.Text) == 0 || !utf8.Valid(token.Text) {
					t.Fatalf("%s yields %q, which a model's header cannot hold", in, token.Text)
				}
			}
			if got := len(Vocabulary{}.Encode(Text, in.Tokens(p), int(limit), nil)); got != min(count, int(limit)) {
				t.Fatalf("%s: %d ids for %d tokens and a limit of %d", in, got, count, limit)
			}
		}
	})
}
