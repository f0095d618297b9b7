package publist

import (
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/textmatch"
)

// maxGap is how many words of the page in a row a label may leave out, such as links or a remark.
const maxGap = 60

// pageWord is a word of a page, as labels are compared.
type pageWord struct {
	Span
	folded string
	taken  bool
}

// align returns the labels with their spans. A label is the words of its span in order, perhaps with gaps.
// Where several places fit, it takes the free one with the fewest gaps, and of those the next after the last label.
func align(t *page.Tree, gold []Gold) []Gold {
	if len(gold) == 0 {
		return nil
	}
	gold, words, last := slices.Clone(gold), wordsOfPage(t), 0
	for i := range gold {
		var best []int
		folded := textmatch.Fold(gold[i].Text)
		for step := range words {
			found := spell(words, (last+step)%len(words), folded)
			if found != nil && (best == nil || gaps(found) < gaps(best)) {
				if best = found; gaps(best) == 0 {
					break
				}
			}
		}
		if best == nil {
			continue
		}
		last = best[len(best)-1]
		gold[i].Span = withPunctuation(t, Span{words[best[0]].From, words[last].To})
		for j := best[0]; j <= last; j++ {
			words[j].taken = true
		}
	}
	return gold
}

func gaps(found []int) int { return found[len(found)-1] + 1 - found[0] - len(found) }

// spell returns the words that spell a text, the first of them at start, or nil.
func spell(words []pageWord, start int, text string) (found []int) {
	for i, gap := start, 0; i < len(words) && !words[i].taken && gap <= maxGap; i++ {
		rest, ok := strings.CutPrefix(text, words[i].folded)
		if !ok && i == start {
			return nil
		}
		if gap++; ok {
			found, text, gap = append(found, i), rest, 0
		}
		if text == "" {
			return found
		}
	}
	return nil
}

func wordsOfPage(t *page.Tree) (words []pageWord) {
	for i, line := range t.Lines {
		for _, run := range line.Runs {
			for start := run.Start; start < run.End; {
				end := run.End
				if n := strings.IndexFunc(line.Text[start:end], isSeparator); n >= 0 {
					end = start + n
				}
				if folded := textmatch.Fold(line.Text[start:end]); folded != "" {
					words = append(words, pageWord{Span: Span{Position{i, start}, Position{i, end}}, folded: folded})
				}
				start = run.End - len(strings.TrimLeftFunc(line.Text[end:run.End], isSeparator))
			}
		}
	}
	return words
}

// withPunctuation widens a span of words over the punctuation that clings to its ends.
func withPunctuation(t *page.Tree, s Span) Span {
	before, after := t.Lines[s.From.Line].Text[:s.From.Offset], t.Lines[s.To.Line].Text[s.To.Offset:]
	s.From.Offset = len(strings.TrimRight(before, `"'“‘«„([`))
	s.To.Offset += len(after) - len(strings.TrimLeft(after, `"'”’»)].?!*†`))
	return s
}
