package publist

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/gleaner-project/gleaner/internal/page"
)

const (
	maxEntryLinks = 30
	maxAnchor     = 200 // bytes
	// maxLinkBytes bounds the URLs of a page's entries in all, since a long base address makes every link long.
	maxLinkBytes = 32 << 20
)

// Entry is a publication as a page lists it.
type Entry struct {
	// Text keeps the page's line breaks as \n, and has no list number before it or link labels after it.
	Text  string
	Marks []Mark
	// Links are those in the text, and in the entry's own link labels, thumbnail or row. Each URL is there once.
	Links []Link
	// Section is the heading above the entry, other than a year.
	Section string
	// Year is that of a heading or a column that dates the entry, or 0.
	Year int
}

// Mark is a styled run of an entry's Text, in bytes. Marks are in order and do not overlap.
type Mark struct {
	Start, End         int
	Bold, Italic, Link bool
}

// Link is a link that belongs to an entry.
type Link struct{ URL, Anchor string }

// Entries returns the publications that a page lists, in order.
func (f *Finder) Entries(t *page.Tree) []Entry {
	s := read(t)
	return s.entries(f.find(s))
}

// pieceRange is the pieces from first up to, but without, end.
type pieceRange struct{ first, end int }

func (s *sheet) entries(spans []Span) []Entry {
	for i := range spans {
		spans[i] = tidy(s.tree, spans[i])
	}
	spans = slices.DeleteFunc(spans, Span.Empty)
	ranges := make([]pieceRange, len(spans))
	for i, span := range spans {
		ranges[i] = s.piecesOf(span)
	}
	var (
		entries  []Entry
		sections = s.sectionsOf(spans)
		spent    int
	)
	for i, row := range s.rows(ranges) {
		section := sections[i]
		e := Entry{Text: textOf(s.tree, spans[i]), Marks: s.marks(spans[i], ranges[i]), Year: cmp.Or(s.yearBefore(row, spans[i]), section.year)}
		if section.heading > 0 {
			e.Section = s.tree.Lines[section.heading-1].Text
		}
		if spent < maxLinkBytes {
			e.Links = s.links(row)
		}
		for _, link := range e.Links {
			spent += len(link.URL)
		}
		entries = append(entries, e)
	}
	return entries
}

// sectionsOf returns the section of each entry. A title that is set as a heading starts none.
func (s *sheet) sectionsOf(spans []Span) []section {
	sections, titles := make([]section, len(spans)), map[int]section{}
	for i, span := range spans {
		if span.From.Line > 0 {
			sections[i] = s.lines[span.From.Line-1].section
		}
		if outer, ok := titles[sections[i].heading]; ok {
			sections[i].heading, sections[i].year = outer.heading, cmp.Or(sections[i].year, outer.year)
		}
		for line := span.From.Line; line <= span.To.Line; line++ {
			titles[line+1] = sections[i]
		}
	}
	return sections
}

func (s *sheet) piecesOf(span Span) (r pieceRange) {
	r.first, _ = slices.BinarySearchFunc(s.pieces, span.From, func(p piece, at Position) int { return cmp.Or(p.To.Compare(at), -1) })
	r.end, _ = slices.BinarySearchFunc(s.pieces, span.To, func(p piece, at Position) int { return p.From.Compare(at) })
	return r
}

// rows widens each entry over the pieces that the markup puts nearer to it than it puts the neighbouring entries.
// Where markup does not tell, link labels go with the entry before them.
func (s *sheet) rows(entries []pieceRange) []pieceRange {
	apart := slices.Repeat([]int{edgeStrength}, len(entries)+1)
	for i := 1; i < len(entries); i++ {
		apart[i] = 0
		for _, p := range s.pieces[min(entries[i-1].end, entries[i].first) : entries[i].first+1] {
			apart[i] = max(apart[i], p.apart)
		}
	}
	rows, taken := slices.Clone(entries), 0
	for i := range rows {
		row, limit, next := &rows[i], min(apart[i], apart[i+1], s.itemStrength(rows[i])), len(s.pieces)
		if i+1 < len(rows) {
			next = rows[i+1].first
		}
		for row.first > taken && s.pieces[row.first].apart < limit && !s.inHeading(row.first-1) {
			row.first--
		}
		for row.end < next && !s.inHeading(row.end) && (s.pieces[row.end].apart < limit || s.pieces[row.end].apart == limit && s.trails(row.end)) {
			row.end++
		}
		taken = row.end
	}
	return rows
}

// itemStrength is that of the gaps that part an entry's item from the rest of the page.
// It keeps an entry that has no neighbours from taking the links of the whole page.
func (s *sheet) itemStrength(r pieceRange) int {
	first, last := s.pieces[r.first], s.pieces[r.end-1]
	item := s.itemOf(first.From.Line)
	strength := max(min(s.apart(item.first), s.apart(item.last+1)), min(s.apart(first.From.Line), s.apart(last.From.Line+1)))
	if first.row != nil && first.row == last.row {
		return min(strength, gap{depth: first.rowDepth - 1}.strength())
	}
	return strength
}

func (s *sheet) inHeading(i int) bool {
	return !s.pieces[i].Empty() && s.lines[s.pieces[i].From.Line].kind == kindHeading
}

// trails reports whether a piece is on the line of the one before it, or on a line of link labels.
func (s *sheet) trails(i int) bool {
	p := s.pieces[i]
	return p.From.Offset > 0 || !p.Empty() && s.lines[p.From.Line].kind == kindLabels && p.topics&topicFrame == 0
}

// yearBefore returns the year that stands alone in an entry's row, before the entry, or 0.
func (s *sheet) yearBefore(row pieceRange, span Span) int {
	for _, p := range s.pieces[row.first:row.end] {
		if p.From.Line < span.From.Line && !p.Empty() {
			if year := yearOf(s.tree.Lines[p.From.Line].Text); year != 0 {
				return year
			}
		}
	}
	return 0
}

func (s *sheet) marks(span Span, r pieceRange) (marks []Mark) {
	line, shift := span.From.Line, -span.From.Offset // from an offset in the line to one in the entry's text
	for _, p := range s.pieces[r.first:r.end] {
		if p.Empty() {
			continue
		}
		for ; line < p.From.Line; line++ {
			shift += len(s.tree.Lines[line].Text) + len("\n")
		}
		start, end := span.on(s.tree, line)
		m := Mark{
			Start: shift + max(start, p.From.Offset), End: shift + min(end, p.To.Offset),
			Bold: p.style&styleBold != 0 || p.heading > 0, Italic: p.style&styleItalic != 0, Link: p.link != nil,
		}
		if m.Bold || m.Italic || m.Link {
			marks = append(marks, m)
		}
	}
	return marks
}

func (s *sheet) links(row pieceRange) (links []Link) {
	for i, tried := row.first, 0; i < row.end && tried < maxEntryLinks; {
		a, href, first := s.pieces[i].link, s.pieces[i].href, i
		for i++; i < row.end && s.pieces[i].link == a; {
			i++
		}
		if href == "" || href[0] == '#' {
			continue
		}
		tried++
		url, err := s.tree.Resolve(href)
		if err != nil {
			continue
		}
		// A thumbnail often leads where a label does, and the label says more.
		link := Link{url, s.anchor(a, Span{s.pieces[first].From, s.pieces[i-1].To})}
		if known := slices.IndexFunc(links, func(l Link) bool { return l.URL == url }); known < 0 {
			links = append(links, link)
		} else if links[known].Anchor == "" {
			links[known] = link
		}
	}
	return links
}

func (s *sheet) anchor(a *html.Node, span Span) string {
	text := cmp.Or(textOf(s.tree, span), attribute(a, "title"), attribute(a, "aria-label"))
	return strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), maxAnchor)], "")), " ")
}
