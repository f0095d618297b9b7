package publist

import (
	"context"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// LineOnly is the baseline: a logistic regression that sees the text of one line, and takes the line for an entry or not.
type LineOnly struct{ model *tagger.Model }

// FitLineOnly learns to take the lines that hold any part of a publication string.
func FitLineOnly(ctx context.Context, examples []Example, seed uint64) (*LineOnly, error) {
	var lines []tagger.Example
	for _, e := range examples {
		labels := make([]int, len(e.Tree.Lines))
		for _, g := range e.Gold {
			for i := g.From.Line; !g.Empty() && i <= g.To.Line; i++ {
				labels[i] = 1
			}
		}
		for i, l := range e.Tree.Lines {
			q := &tagger.Sequence{}
			describeAlone(q, l.Text)
			lines = append(lines, tagger.Example{Sequence: q, Allowed: tagger.Exactly(labels[i : i+1])})
		}
	}
	model, err := tagger.Train(ctx, lines, tagger.Options{Labels: []string{"other", "publication"}, Seed: seed, Epochs: 6, L2: 1, MinCount: 3})
	if err != nil {
		return nil, err
	}
	return &LineOnly{model}, nil
}

// Find returns the lines that read like publication strings.
func (m *LineOnly) Find(t *page.Tree) (spans []Span) {
	q := &tagger.Sequence{}
	for i, l := range t.Lines {
		q.Reset()
		if describeAlone(q, l.Text); m.model.Tag(q)[0] == 1 {
			spans = append(spans, Span{Position{i, 0}, Position{i, len(l.Text)}})
		}
	}
	return spans
}

// describeAlone gives a line the features of its text that the Finder has, and its words.
func describeAlone(q *tagger.Sequence, text string) {
	l := line{tokens: appendTokens(nil, text, piece{Span: Span{To: Position{Offset: len(text)}}, setting: &setting{}})}
	l.phrases = appendPhrases(nil, 0, l.tokens)
	l.sumUp()
	q.Next()
	l.describeText(q)
	for _, t := range l.tokens {
		q.AddHash("token", t.hash)
	}
}
