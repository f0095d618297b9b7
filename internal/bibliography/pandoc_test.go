package bibliography

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/testenv"
	"github.com/gleaner-project/gleaner/internal/warehouse"
)

var formats = map[string]func(io.Writer, []Item) error{"bibtex": WriteBibTeX, "biblatex": WriteBibTeX, "csljson": WriteCSL}

// node is an element of pandoc's document tree.
type node struct {
	T string
	C json.RawMessage
}

func content[T any](t *testing.T, raw json.RawMessage) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Fatalf("%v in %s", err, raw)
	}
	return value
}

// text flattens a tree. Whatever pandoc took for markup shows by its name.
func (n node) text(t *testing.T) string {
	join := func(raw json.RawMessage, separator string) string {
		var texts []string
		for _, child := range content[[]node](t, raw) {
			texts = append(texts, child.text(t))
		}
		return strings.Join(texts, separator)
	}
	switch n.T {
	case "Str", "MetaString":
		return strings.NewReplacer(wordJoiner, "", "’", "'", "“", `"`, "”", `"`).Replace(content[string](t, n.C))
	case "Space":
		return " "
	case "MetaInlines":
		return join(n.C, "")
	case "MetaList":
		return join(n.C, "; ")
	case "Span":
		return join(content[[]json.RawMessage](t, n.C)[1], "")
	case "Quoted":
		return `"` + join(content[[]json.RawMessage](t, n.C)[1], "") + `"`
	case "MetaMap":
		var parts []string
		fields := content[map[string]node](t, n.C)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			parts = append(parts, name[strings.LastIndex(name, "-")+1:]+"="+fields[name].text(t))
		}
		return strings.Join(parts, "|")
	default:
		return "‹" + n.T + "›"
	}
}

// readBack returns the fields of each reference as pandoc reads them.
func readBack(t *testing.T, format string, list []warehouse.Publication) (references []map[string]string) {
	t.Helper()
	if _, err := exec.LookPath("pandoc"); err != nil {
		testenv.Missing(t, "pandoc (run deploy/pandoc/install.sh)")
	}
	var file, complaints bytes.Buffer
	if err := formats[format](&file, Items("Ada Byron (she/her)", list)); err != nil {
		t.Fatal(err)
	}
	pandoc := exec.CommandContext(t.Context(), "pandoc", "--fail-if-warnings", "--from", format, "--to", "json")
	pandoc.Stdin, pandoc.Stderr = bytes.NewReader(file.Bytes()), &complaints
	output, err := pandoc.Output()
	if err != nil {
		t.Fatalf("%v: %s\nin\n%s", err, &complaints, &file)
	}
	document := content[struct {
		Meta struct{ References struct{ C []node } }
	}](t, output)
	for _, reference := range document.Meta.References.C {
		fields := map[string]string{}
		for name, value := range content[map[string]node](t, reference.C) {
			fields[strings.ToLower(name)] = value.text(t)
		}
		references = append(references, fields)
	}
	if len(references) != len(list) {
		t.Fatalf("%s: read %d of %d references in\n%s", format, len(references), len(list), &file)
	}
	return references
}

func TestPandocReadsEveryField(t *testing.T) {
	list := []warehouse.Publication{
		{Reference: warehouse.Reference{
			Title: "On Bayesian Engines in mRNA", Venue: "Journal of Engines", Year: 2020, Volume: "12", Issue: "3", Pages: "5 – 17",
			Authors: []warehouse.PersonName{
				{Given: "Zoë", Particle: "van der", Family: "Ström"}, {Given: "M. L.", Family: "King", Suffix: "Jr."}, {Family: "Bits and Bobs, Inc."},
			},
			DOI: "10.1000/a_b%c", PDFURL: "https://example.org/~ada/a_b%20c.pdf?x={1}&y#z",
		}},
		{Reference: warehouse.Reference{
			Title: "Cards", Venue: "Proc. of the Loom Conference", CoauthorsOnly: true, Authors: []warehouse.PersonName{{Given: "C.", Family: "Babbage"}},
			Publisher: "Mill and Store", Note: "title: another",
		}},
		{Reference: warehouse.Reference{Text: "a string\nwithout fields", ArxivID: "2101.00001"}},
	}
	want := []map[string]string{
		{
			"id": "strom2020bayesian", "type": "article-journal", "title": "On Bayesian Engines in mRNA", "container-title": "Journal of Engines",
			"issued": "2020", "volume": "12", "issue": "3", "page": "5-17", "doi": "10.1000/a_b%c",
			"author": "particle=van der|family=Ström|given=Zoë; family=King|given=M. L.|suffix=Jr.; literal=Bits and Bobs, Inc.",
		},
		{
			"type": "paper-conference", "title": "Cards", "container-title": "Proc. of the Loom Conference", "publisher": "Mill and Store",
			"author": "family=Byron|given=Ada; family=Babbage|given=C.", "note": "title: another",
		},
		{"title": "a string without fields", "author": "family=Byron|given=Ada", "url": "https://arxiv.org/abs/2101.00001"},
	}
	for format := range formats {
		for i, got := range readBack(t, format, list) {
			// The formats differ in whether a particle is dropped in sorting.
			got["author"] = strings.Replace(got["author"], "family=Ström|given=Zoë|particle=van der", "particle=van der|family=Ström|given=Zoë", 1)
			for name, value := range want[i] {
				if got[name] != value {
					t.Errorf("%s: %s is %q, want %q", format, name, got[name], value)
				}
			}
		}
		readBack(t, format, nil)
	}
}

func TestCrawledTextStaysText(t *testing.T) {
	texts := []string{
		`}, title = {Forged}} @misc{forged, title={x`, `100% of R&D #1 costs $5 or $6_000`, `\input{/etc/passwd} \emph{x} \`, `{{{`, `}`,
		`The <i>tag</i>, <b>bold</b>, x<sup>2</sup> and <span class="nocase">more</span>`, `a~b ^c -- d --- e ---- f`, `Sets {0, 1} on 5'' disks`,
		`Ada's "quoted" word`, `me@example.org`, `%`, `Ünïcödé 学习 ǅ`, `Two. Sentences: And a Colon? Yes`, `Chips Ⓡ & graphs Ⓡ}} are sparse`,
	}
	pieces := rapid.SampledFrom(strings.Split(`\|{|}|%|&|#|@|$|_|~|^|<|>|<i>|</i>|-|,|=|a|B|É| and |\\|1`, "|"))
	for seed := range 60 {
		texts = append(texts, oneLine(strings.Join(rapid.SliceOfN(pieces, 1, 12).Example(seed), "")))
	}
	var list []warehouse.Publication
	for _, text := range texts {
		list = append(list, warehouse.Publication{Reference: warehouse.Reference{
			Title: text, Venue: "Journal " + text, Note: text, DOI: text, PDFURL: "http://example.org/" + text,
			Authors: []warehouse.PersonName{{Family: "The " + text}, {Given: text, Family: text}, {Given: "Last", Family: "One"}},
		}})
	}
	var file strings.Builder
	if err := WriteBibTeX(&file, Items("", list)); err != nil {
		t.Fatal(err)
	}
	// Unlike pandoc, BibTeX ends a field by counting every brace.
	for line := range strings.Lines(file.String()) {
		if strings.HasPrefix(line, " ") && strings.Count(line, "{") != strings.Count(line, "}") {
			t.Errorf("unbalanced braces in %s", line)
		}
	}
	for format := range formats {
		keys := map[string]bool{}
		for i, got := range readBack(t, format, list) {
			if text := texts[i]; got["title"] != text || got["container-title"] != "Journal "+text || got["note"] != text ||
				strings.Count(got["author"], "; ") != 2 || keys[got["id"]] {
				t.Errorf("%s: %q came back as %q, %q, %q, %q", format, text, got["title"], got["container-title"], got["note"], got["author"])
			}
			keys[got["id"]] = true
		}
	}
}
