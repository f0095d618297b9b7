package bibliography

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

var (
	// Empty groups part TeX's ligatures.
	texEscapes = strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`,
		`<`, `\textless{}`, `>`, `\textgreater{}`, `%`, `\%`, `&`, `\&`, `#`, `\#`, `$`, `\$`, `_`, `\_`,
		`---`, `-{}-{}-{}`, `--`, `-{}-{}`, `''`, `'{}'{}`,
	)
	// BibTeX counts a brace even after a backslash, so one that has no partner gets a hidden one.
	hiddenPartners = strings.NewReplacer(`\{`, `\{\iffalse\}\fi{}`, `\}`, `\iffalse\{\fi\}`)
	// Readers take a URL or a DOI as it stands, so what would end the field is percent-encoded.
	verbatimEscapes = strings.NewReplacer(`\`, "%5C", `{`, "%7B", `}`, "%7D", " ", "%20")

	wordOrRest = regexp.MustCompile(`[\pL\pM\pN]+|[^\pL\pM\pN]+`)
	// nameSyntax would part a name, or a list of names.
	nameSyntax = regexp.MustCompile(`(?i)[,=]|(^|\s)and(\s|$)`)
)

// WriteBibTeX writes UTF-8 that BibTeX and biblatex both read.
func WriteBibTeX(out io.Writer, items []Item) error {
	for _, item := range items {
		if _, err := io.WriteString(out, item.bibtex()); err != nil {
			return err
		}
	}
	return nil
}

func (item *Item) bibtex() string {
	var entry strings.Builder
	fmt.Fprintf(&entry, "@%s{%s,\n", item.genre.bibtex, item.key)
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&entry, "  %s = {%s},\n", name, value)
		}
	}
	authors := texNames(item.Authors)
	if item.MoreAuthors && authors != "" {
		authors += " and others"
	}
	field("author", authors)
	field("editor", texNames(item.Editors))
	field("title", texTitle(item.Title))
	if item.genre.venueField == "booktitle" {
		field("booktitle", texTitle(item.Venue))
	} else {
		field(item.genre.venueField, tex(item.Venue))
	}
	if item.Year > 0 {
		field("year", fmt.Sprint(item.Year))
	}
	field("volume", tex(item.Volume))
	field("number", tex(item.Issue))
	field("pages", strings.ReplaceAll(tex(pageRange.ReplaceAllString(item.Pages, "-")), "-", "--"))
	field(item.genre.publisherField, texLiteral(item.Publisher))
	field("address", texLiteral(item.Location))
	field("note", tex(item.Note))
	field("doi", verbatimEscapes.Replace(oneLine(item.DOI)))
	if item.ArxivID != "" {
		field("eprint", verbatimEscapes.Replace(oneLine(item.ArxivID)))
		field("archiveprefix", "arXiv")
	}
	field("url", verbatimEscapes.Replace(oneLine(item.link())))
	return entry.String() + "}\n\n"
}

func tex(text string) string { return balance(text, texEscapes.Replace(oneLine(text))) }

// balance mends the escaped form of a text whose braces are not in pairs.
func balance(text, escaped string) string {
	depth := 0
	for _, r := range text {
		if r == '{' {
			depth++
		} else if r == '}' {
			if depth--; depth < 0 {
				break
			}
		}
	}
	if depth != 0 {
		return hiddenPartners.Replace(escaped)
	}
	return escaped
}

// texTitle keeps styles from changing the case of any word, since which capitals mark names cannot be told.
func texTitle(title string) string {
	var out strings.Builder
	startsSentence := true
	for i, piece := range wordOrRest.FindAllString(oneLine(title), -1) {
		first, size := utf8.DecodeRuneInString(piece)
		hasCapital := strings.ToLower(piece[size:]) != piece[size:] || i > 0 && unicode.ToLower(first) != first
		if hasCapital || startsSentence && unicode.IsLower(first) {
			out.WriteString("{" + texEscapes.Replace(piece) + "}")
		} else {
			out.WriteString(texEscapes.Replace(piece))
		}
		startsSentence = strings.ContainsAny(piece, ".:?!") || i == 0 && !unicode.IsLetter(first)
	}
	return balance(title, out.String())
}

// texLiteral is for a field that readers take for a list.
func texLiteral(text string) string {
	if nameSyntax.MatchString(strings.ReplaceAll(oneLine(text), ",", "")) {
		return "{" + tex(text) + "}"
	}
	return tex(text)
}

// texNames writes each as "von Last, Jr, First".
func texNames(names []warehouse.PersonName) string {
	part := func(text string) string {
		if nameSyntax.MatchString(oneLine(text)) {
			return "{" + tex(text) + "}"
		}
		return tex(text)
	}
	written := make([]string, len(names))
	for i, n := range names {
		last := strings.TrimSpace(n.Particle + " " + n.Family)
		switch {
		case n.Given == "":
			written[i] = "{" + tex(last+" "+n.Suffix) + "}"
		case n.Suffix == "":
			written[i] = part(last) + ", " + part(n.Given)
		default:
			written[i] = part(last) + ", " + part(n.Suffix) + ", " + part(n.Given)
		}
	}
	return strings.Join(written, " and ")
}
