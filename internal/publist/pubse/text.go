package pubse

import (
	"regexp"
	"sort"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/publist"
)

// lineBreak is the token between two lines. Its label is what joins them into one string, or keeps them apart.
const lineBreak = "\n"

// tokenPattern matches a word, a number or a mark. Model files depend on it.
var tokenPattern = regexp.MustCompile(`[\pL\pM\pN]+|\S`)

type token struct {
	text   string
	span   publist.Span
	inside bool
}

// sequence is what the LSTM reads in one go: a line, or a page. It is never empty.
type sequence []token

// level is the unit of a pass.
type level int

const (
	lineLevel level = iota
	pageLevel
	levels
)

func (l level) String() string { return [...]string{"line", "page"}[l] }

// vote is the score that the level's auxiliary classifier pools.
func (l level) vote() int { return lineVote + int(l) }

// sequences cuts a page's text into tokens, and those into the units of a level.
func sequences(t *page.Tree, l level) []sequence {
	var all []sequence
	for i, line := range t.Lines {
		var tokens sequence
		for _, at := range tokenPattern.FindAllStringIndex(line.Text, -1) {
			span := publist.Span{From: publist.Position{Line: i, Offset: at[0]}, To: publist.Position{Line: i, Offset: at[1]}}
			tokens = append(tokens, token{text: line.Text[at[0]:at[1]], span: span})
		}
		switch {
		case len(tokens) == 0:
		case l == lineLevel || len(all) == 0:
			all = append(all, tokens)
		default:
			gap := publist.Span{From: all[0][len(all[0])-1].span.To, To: tokens[0].span.From}
			all[0] = append(append(all[0], token{text: lineBreak, span: gap}), tokens...)
		}
	}
	return all
}

// labelled returns an example's sequences, with the tokens marked that lie inside a publication string.
func labelled(e publist.Example, l level) []sequence {
	all := sequences(e.Tree, l)
	var tokens []*token
	for _, s := range all {
		for i := range s {
			tokens = append(tokens, &s[i])
		}
	}
	for _, gold := range e.Gold {
		i := sort.Search(len(tokens), func(i int) bool { return tokens[i].span.From.Compare(gold.From) >= 0 })
		for ; i < len(tokens) && tokens[i].span.To.Compare(gold.To) <= 0; i++ {
			tokens[i].inside = true
		}
	}
	return all
}

// truth returns the tokens' labels.
func (s sequence) truth() []int {
	path := make([]int, len(s))
	for i, t := range s {
		if t.inside {
			path[i] = inside
		}
	}
	return path
}

// spans returns the runs of tokens that a path labels inside. None starts or ends with a line break.
func (s sequence) spans(path []int) []publist.Span {
	var spans []publist.Span
	open := false
	for i, t := range s {
		switch {
		case path[i] == outside:
			open = false
		case t.text == lineBreak:
		case open:
			spans[len(spans)-1].To = t.span.To
		default:
			spans, open = append(spans, t.span), true
		}
	}
	return spans
}
