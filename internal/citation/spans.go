package citation

// spansOf joins labelled tokens into spans.
func spansOf(text string, tokens []token, labels []int) []Span {
	var spans []Span
	for i, label := range labels {
		switch {
		case continues(label) && len(spans) > 0:
			spans[len(spans)-1].End = tokens[i].end
		case label != outside:
			spans = append(spans, Span{tokens[i].start, tokens[i].end, fieldOf(label)})
		}
	}
	return spans
}

func assemble(text string, spans []Span) Citation {
	c := Citation{Text: text, Fields: map[string]string{}, Authors: []string{}, Spans: spans}
	for _, s := range spans {
		if value := text[s.Start:s.End]; len(value) > len(c.Fields[s.Field]) {
			c.Fields[s.Field] = value
		}
	}
	c.Names, c.EtAl = SplitNames(c.Fields[Author])
	for _, name := range c.Names {
		c.Authors = append(c.Authors, name.String())
	}
	return c
}
