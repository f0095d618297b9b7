package publist

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/publist/synthetic"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

// Options says how to train.
type Options struct {
	Seed uint64
	// References are made into synthetic lists. There may be none.
	References []citation.Example
}

// These were chosen by cross-validation.
const (
	syntheticPages = 900
	// A page of a site with few entries weighs 1.
	syntheticWeight = 0.7
	listlessWeight  = 0.8

	epochs  = 12
	dropout = 0.3
)

// Train fits a model to labelled pages, and returns its file. The same pages and options give the same file.
func Train(ctx context.Context, examples []Example, o Options) ([]byte, error) {
	if !slices.ContainsFunc(examples, func(e Example) bool { return len(entriesOf(e.Gold)) > 0 }) {
		return nil, errors.New("no labelled publication was found on its page, so there is nothing to learn from")
	}
	var set trainingSet
	weights := siteWeights(examples)
	for _, e := range examples {
		set.add(e, weights[e.Site])
	}
	madeUp := synthetic.Pages(o.References, syntheticPages, o.Seed)
	for _, p := range madeUp {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e, err := syntheticExample(p)
		if err != nil {
			return nil, err
		}
		set.add(e, syntheticWeight)
	}
	f, err := set.fit(ctx, o.Seed)
	if err != nil {
		return nil, err
	}
	h := header{Seed: o.Seed, Pages: len(examples), SyntheticPages: len(madeUp)}
	return modelfile.Seal(task, format, h, f.phrases.Append(f.lines.Append(nil)))
}

func syntheticExample(p synthetic.Page) (Example, error) {
	gold := make([]Gold, len(p.Publications))
	for i, text := range p.Publications {
		gold[i].Text = text
	}
	return NewExample(p.URL, "text/html; charset=utf-8", []byte(p.HTML), gold)
}

// siteWeights keeps a site with many entries, all in one style, from outweighing the others.
func siteWeights(examples []Example) map[string]float64 {
	const typicalEntries = 15
	weights := map[string]float64{}
	for _, e := range examples {
		weights[e.Site] += float64(len(e.Gold))
	}
	for site, entries := range weights {
		if weights[site] = math.Sqrt(typicalEntries / max(entries, typicalEntries)); entries == 0 {
			weights[site] = listlessWeight
		}
	}
	return weights
}

type trainingSet struct{ lines, phrases []tagger.Example }

func (set *trainingSet) add(e Example, weight float64) {
	s := read(e.Tree)
	var ranges []lineRange
	for _, spans := range entriesOf(e.Gold) {
		if spans[len(spans)-1].To.Line >= len(s.lines) {
			break
		}
		earliest := 0
		if len(ranges) > 0 {
			earliest = ranges[len(ranges)-1].last + 1
		}
		spans[0].From = s.withVenueTag(spans[0].From, earliest)
		r := lineRange{spans[0].From.Line, spans[len(spans)-1].To.Line}
		phrases, q := s.phrasesOf(r), &tagger.Sequence{}
		describePhrases(q, phrases)
		set.phrases = append(set.phrases, tagger.Example{Sequence: q, Allowed: tagger.Exactly(labelPhrases(phrases, spans)), Weight: weight})
		ranges = append(ranges, r)
	}
	if len(s.lines) > 0 {
		set.lines = append(set.lines, tagger.Example{Sequence: s.describe().Clone(), Allowed: tagger.Exactly(labelLines(len(s.lines), ranges)), Weight: weight})
	}
}

func (set *trainingSet) fit(ctx context.Context, seed uint64) (*Finder, error) {
	lines, err := tagger.Train(ctx, set.lines, tagger.Options{
		Labels: lineLabels, Forbidden: forbiddenLines, Seed: seed, Epochs: epochs, Dropout: dropout, L2: 5, MinCount: 3,
	})
	if err != nil {
		return nil, fmt.Errorf("lines: %w", err)
	}
	phrases, err := tagger.Train(ctx, set.phrases, tagger.Options{
		Labels: phraseLabels, Forbidden: forbiddenPhrases, Seed: seed, Epochs: epochs, Dropout: dropout, L2: 4, MinCount: 3,
	})
	if err != nil {
		return nil, fmt.Errorf("phrases: %w", err)
	}
	return &Finder{lines: lines, phrases: phrases}, nil
}

// entriesOf returns the labelled spans of a page in order, with those that share a line together.
func entriesOf(gold []Gold) (groups [][]Span) {
	gold = slices.DeleteFunc(slices.Clone(gold), func(g Gold) bool { return g.Empty() })
	slices.SortFunc(gold, func(a, b Gold) int { return a.From.Compare(b.From) })
	for i, g := range gold {
		if i == 0 || gold[i-1].To.Line < g.From.Line {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], g.Span)
	}
	return groups
}

// venueTag is such as "[TMLR]", "[ICML'24]" or "NeurIPS 2023", but no key such as "[J3]" or "[BGMR23]".
var venueTag = regexp.MustCompile(`^\[?\pL[\pL&/ -]{2,20}(?:[ '’-]+\d{2,4})?\]?\s*$`)

// withVenueTag moves the start of an entry back over a venue tag. Labels differ on those, and Gleaner keeps them.
func (s *sheet) withVenueTag(from Position, earliest int) Position {
	before := s.tree.Lines[from.Line].Text[:from.Offset]
	if before != "" && before[0] == '[' && venueTag.MatchString(before) {
		return Position{Line: from.Line}
	}
	if i := from.Line - 1; before == "" && i >= earliest && s.apart(i) > s.apart(i+1) && venueTag.MatchString(s.tree.Lines[i].Text) {
		if l := &s.lines[i]; l.heading == 0 && l.words <= 3 && (l.style&styleBadge != 0 || l.phrases[0].first.shape == shapeAcronym) {
			return Position{Line: i}
		}
	}
	return from
}
