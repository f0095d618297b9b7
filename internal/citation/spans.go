package citation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spansOf joins labelled tokens into spans, with the punctuation that belongs to them.
func spansOf(text string, tokens []token, labels []int) []Span {
	var spans []Span
	for first, last := 0, 0; first < len(labels); first = last + 1 {
		for last = first; last+1 < len(labels) && continues(labels[last+1]); {
			last++
		}
		if labels[first] == outside {
			continue
		}
		floor, ceiling := 0, len(text)
		if first > 0 {
			floor = tokens[first-1].end
		}
		if len(spans) > 0 {
			floor = max(floor, spans[len(spans)-1].End)
		}
		if last+1 < len(tokens) {
			ceiling = tokens[last+1].start
		}
		s := Span{tokens[first].start, tokens[last].end, fieldOf(labels[first])}
		s.End += len(s.ending(text[tokens[last].start:s.End], text[s.End:ceiling]))
		spans = append(spans, s.balanced(text, floor, ceiling))
	}
	return spans
}

// ending returns the start of the signs after a span's last word that is part of its field.
func (s Span) ending(word, signs string) string {
	own := ""
	switch s.Field {
	case Title, Venue:
		own = "?!+#%？"
	case URL:
		own = "/=_-"
	case Author, Editor:
		if (surelyInitials(word) && utf8.RuneCountInString(word) == 1 || word == "al" || word == "Jr") && strings.HasPrefix(signs, ".") {
			return "."
		}
	}
	return signs[:len(signs)-len(strings.TrimLeft(signs, own))]
}

// balanced widens a span, within bounds, over the signs that pair with those in it.
func (s Span) balanced(text string, floor, ceiling int) Span {
	for _, pair := range [...][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}, {"“", "”"}, {"«", "»"}, {"$", "$"}, {`"`, `"`}} {
		inside := text[s.Start:s.End]
		excess := strings.Count(inside, pair[0]) - strings.Count(inside, pair[1])
		if pair[0] == pair[1] && strings.Count(inside, pair[0])%2 == 1 {
			// A sign that follows a space opens.
			if excess = -1; strings.Count(inside, " "+pair[0])*2 > strings.Count(inside, pair[0]) {
				excess = 1
			}
		}
		if at := strings.Index(text[s.End:ceiling], pair[1]); excess > 0 && at >= 0 {
			s.End += at + len(pair[1])
		} else if at := strings.LastIndex(text[floor:s.Start], pair[0]); excess < 0 && at >= 0 {
			s.Start = floor + at
		}
	}
	return s
}

// assemble makes a citation of a text's spans.
func assemble(text string, spans []Span) Citation {
	c := Citation{Text: text, Fields: map[string]string{}, Authors: []string{}, Spans: spans}
	for _, s := range spans {
		value := text[s.Start:s.End]
		if s.Field == Venue {
			value = text[s.Start : s.End+len(restOfBracket(value, text[s.End:]))]
		}
		if known := c.Fields[s.Field]; known != "" && (len(value) <= len(known) || s.Field != Venue && s.Field != Note) {
			continue
		}
		if c.Fields[s.Field] = value; s.Field == Author {
			c.With = followsWith(text[:s.Start])
		}
	}
	c.addIdentifiers()
	c.Names, c.EtAl = SplitNames(c.Fields[Author])
	for _, name := range c.Names {
		c.Authors = append(c.Authors, name.String())
	}
	return c
}

// restOfBracket returns " 2024)" after "Machine Learning (ICML", where the year is a span of its own.
func restOfBracket(value, after string) string {
	const longest = len(", 2024 )")
	if strings.Count(value, "(") <= strings.Count(value, ")") {
		return ""
	}
	return after[:strings.IndexByte(after[:min(len(after), longest)], ')')+1]
}

func followsWith(before string) bool {
	before = strings.TrimRightFunc(before, func(r rune) bool { return !unicode.IsLetter(r) })
	last := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	return slices.Contains([]string{"with", "w", "avec", "mit", "con", "com", "coauthor", "coauthors", "authors"}, strings.ToLower(last)) &&
		(!strings.EqualFold(last, "authors") || strings.HasSuffix(strings.ToLower(before), "co-authors"))
}

var (
	fullYear  = regexp.MustCompile(`(?:^|\D)(1[5-9]\d\d|20\d\d)(?:\D|$)`)
	shortYear = regexp.MustCompile(`\pL ?['’‘](\d\d)(?:\D|$)`)
)

// YearNumber returns the year of publication, or 0. Failing the year field, it reads a venue such as "ICML'24".
func (c Citation) YearNumber() int {
	const firstShortYear = 60 // stands for 1960
	texts := []string{c.Fields[Year]}
	for _, s := range c.Spans {
		if s.Field == Venue {
			texts = append(texts, c.Text[s.Start:s.End])
		}
	}
	for _, text := range texts {
		if match := fullYear.FindStringSubmatch(text); match != nil {
			year, _ := strconv.Atoi(match[1])
			return year
		}
		if match := shortYear.FindStringSubmatch(text); match != nil {
			year, _ := strconv.Atoi(match[1])
			return 1900 + firstShortYear + (year+100-firstShortYear)%100
		}
	}
	return 0
}
