package boilerplate

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const sentence = "She is one of the people who have been working on it for all of these years. "

// samples has a paragraph for each letter of a test's page.
var samples = map[rune]string{
	'G': "<p>" + strings.Repeat(sentence, 3),
	'N': "<p>" + sentence,
	'S': "<p>Office hours</p>",
	'H': "<h2>Research</h2>",
	'B': `<p><a href="/">Home</a></p>`,
	'L': "<p>" + strings.Repeat("Graphs, trees, sorting. ", 10), // long, but no prose
}

func read(page string) []Paragraph { return Paragraphs("text/html; charset=utf-8", []byte(page)) }

func TestAParagraphIsClassedByLinksLengthAndStopWords(t *testing.T) {
	long := strings.Repeat(sentence, 3)
	for page, want := range map[string]Class{
		samples['G']: Good, samples['N']: NearGood, samples['S']: Short, samples['B']: Bad, samples['L']: Bad,

		long + `<a href="x">more</a>`:            Good,
		long + `<a href="x">` + sentence:         Bad,
		`Office hours on Monday <a href=x>1</a>`: Bad,
		`<a name="top">` + long:                  Good,
		`<a href="x"><div>` + long:               Bad,
		long + "&copy; 2020":                     Bad,
		"<select><option>" + long:                Bad,
		strings.Repeat("é", lengthLow-1):         Short,

		strings.Repeat("of the and graph graph graph graph graph graph graph ", 5): NearGood,
	} {
		if got := read(page); len(got) != 1 || got[0].Alone != want {
			t.Errorf("%s: got %v, want %s", page, got, want)
		}
	}
}

func TestNeighboursSettleDoubtfulParagraphs(t *testing.T) {
	for page, want := range map[string]string{
		"GSNSG": "+++++", "BSNSB": "-----", "SN": "--", "GSSB": "+---",
		"GSNSNSB": "+++++--", "BSNSNSG": "--+++++",
		"BHSG": "-+++", // A heading keeps what is between it and its text,
		"BHBG": "-+-+", // stays even beyond a bad block,
		"BHLG": "---+", // but not beyond a long one,
		"HBHB": "----", // nor without good text.
	} {
		var html, got strings.Builder
		for _, letter := range page {
			html.WriteString(samples[letter])
		}
		for _, p := range read(html.String()) {
			got.WriteString(map[Class]string{Good: "+", Bad: "-"}[p.Class])
		}
		if got.String() != want {
			t.Errorf("%s: got %s, want %s", page, &got, want)
		}
	}
}

func TestBlocksAndDoubleBreaksPartParagraphs(t *testing.T) {
	var got []string
	for _, p := range read(`<title>no</title><style>no</style><script src="x"/>one <b>t</b>wo<br>three<br> <br>four
		<script>"<p>no"</script><!-- no --><ul><li>five<li>six</ul>seven`) {
		got = append(got, p.Text)
	}
	if want := []string{"one two three", "four", "five", "six", "seven"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALinkLeftOpenEndsWithItsBlock(t *testing.T) {
	if got := read(`<li><a href="x">Home</li>` + samples['G']); got[1].Class != Good {
		t.Errorf("got %v", got)
	}
}

func TestDeepNestingAndLongRunsAreRead(t *testing.T) {
	const n = 100_000
	got := read(samples['G'] + strings.Repeat("<div><font><h1>x", n) + samples['G'])
	if len(got) != n+2 || got[n/2].Class != Good {
		t.Errorf("got %d paragraphs, and the middle one is %v", len(got), got[len(got)/2])
	}
}

func FuzzParagraphs(f *testing.F) {
	for _, page := range samples {
		f.Add([]byte(page + "<br><br><select><option>\xff</select><script>"))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, p := range Paragraphs("", body) {
			if p.Text == "" || !utf8.ValidString(p.Text) || p.Text != strings.Join(strings.Fields(p.Text), " ") {
				t.Errorf("the text is %q", p.Text)
			}
			if p.Class != Good && p.Class != Bad || (p.Alone == Good || p.Alone == Bad) && p.Class != p.Alone {
				t.Errorf("%s became %s", p.Alone, p.Class)
			}
		}
	})
}
