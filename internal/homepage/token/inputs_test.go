package token

import (
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/page"
)

// Model files depend on the tokens in these tests. To change them, add an Input.

func TestAddressTokens(t *testing.T) {
	for want, addresses := range map[string][]string{
		"<site> mokonkwo <titled> <end> <depth0>": {
			"https://mokonkwo.example.org", "http://www.MOkonkwo.example/index.html",
			"https://cs.example.edu/~mokonkwo/", "https://example.edu/staff/%7Emokonkwo/default.aspx",
		},
		"<listed> people <site> mira <titled> <end> <depth0>": {
			"https://example.edu/people/mira", "https://example.edu/en/people/mira.html", "https://example.edu/staff/people/mira/",
		},
		"<listed> o <site> mira <titled> <end> <depth0>":              {"https://example.edu/users/o/mira/"},
		"<listed> homes <site> mo </> <again> <end> <depth1>":         {"https://example.edu/homes/mo/mo.html"},
		"<site> example </> people <end> <depth1>":                    {"https://example.edu/people/"},
		"<site> mo </> talks </> <year> old <end> <depth2>":           {"https://example.edu/~mo/talks/2019_old.html"},
		"<site> cs <number> </> <long> <query> <end> <depth1>":        {"https://cs340.example.edu/" + strings.Repeat("a", 31) + "?p=1"},
		"<site> a </> c </> d </> e </> f </> g </> h <end> <depth4>": {"https://a.example/a1/b/c/d/e/f/g/h"},
		"": {"", "saved/pages/mira.html", "http://[bad"},
	} {
		for _, address := range addresses {
			if got := spell(Address, page.Page{URL: address, Title: "Mira Okonkwo"}); got != want {
				t.Errorf("%s:\n got %s\nwant %s", address, got, want)
			}
		}
	}
}

func TestOutlineTextAndLinksTokens(t *testing.T) {
	p, err := page.Parse("https://example.edu/~emile/", "text/html; charset=utf-8", []byte(`
		<title>Émile Roy</title><meta name="description" content="Maître de conférences">
		<a href="/">Example University</a> <a href="index.html">Home</a> <a href="talks/">Talks</a> <a href="../~ada">Ada</a>
		<h1>Émile</h1><p>Since 2021 in room 12, 王 <a href="mailto:e@example.edu">e@example.edu</a>
		<h2>News</h2><a href="a.pdf">pdf</a> <a href="https://scholar.example.com/x">Scholar</a> <a href="talks/#x">again</a>`))
	if err != nil {
		t.Fatal(err)
	}
	for in, want := range map[Input]string{
		Outline: "<title> emile roy <h1> emile <description> maitre de conferences <headings> emile <line> news <line>",
		Text: "<body> example university home talks ada <line> emile <line> since <year> in room <number> 王 e <at> example edu " +
			"<line> news <line> pdf scholar again",
		Links: "<text1> <links3> <mail> <up> example university <self> home <down> talks <beside> ada <pdfs1> <away> scholar",
	} {
		if got := spell(in, *p); got != want {
			t.Errorf("%s:\n got %s\nwant %s", in, got, want)
		}
	}
}

func TestTextSkipsALongMenu(t *testing.T) {
	p := page.Page{Heading: "Mira Okonkwo", Text: strings.Repeat("Admissions\n", 1000) + "Mira Okonkwo\nProfessor"}
	if got := spell(Text, p); strings.Count(got, "admissions") != 109 || !strings.HasSuffix(got, "<line> mira okonkwo <line> professor") {
		t.Errorf("got %s", got)
	}
}

func TestThePapersTokens(t *testing.T) {
	p := page.Page{
		URL:   "https://example.edu/~mira/Pubs/a_b/cs101/" + strings.Repeat("a", 31) + "/talks.html",
		Title: "Mira's page", Text: "CS101 " + strings.Repeat("word ", 2000),
	}
	if got, want := spell(PaperURL, p), "<~> pubs <hyphen> <alphanumeric> <long> talks"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	if got, want := spell(PaperContent, p), "mira s page cs"+strings.Repeat(" word", 996); got != want {
		t.Errorf("got %.80s, of %d bytes", got, len(got))
	}
	if got := NewVocabulary([]string{"page", "cs"}).Encode(PaperContent, PaperContent.Tokens(&p), 9, nil); !slices.Equal(got, []int32{3, 4}) {
		t.Errorf("words outside the vocabulary are not removed: %v", got)
	}
}

func TestUnknownWordsHaveStandIns(t *testing.T) {
	const body, university, stem, titled = 3, 4, 5, 6
	v := NewVocabulary([]string{"<body>", "university", "unive-", Titled})
	p := &page.Page{Title: "Mira", Text: "Mira Lindqvist mira University Universität"}
	if got, want := v.Encode(Text, Text.Tokens(p), 9, nil), []int32{body, titled, unknownCapital, unknown, university, stem}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	always := func() bool { return true }
	if got := v.Encode(Text, Text.Tokens(p), 9, always); got[0] != body || got[4] != stem {
		t.Errorf("with every word forgotten: %v", got)
	}
}
