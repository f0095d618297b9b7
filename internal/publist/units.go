package publist

// maxUnitLines is how far a line looks for the rest of its item, which keeps the cost of a page in line with its length.
const maxUnitLines = 12

// unit is a range of lines that the markup holds together.
type unit struct {
	first, last int
	roles       roles
	// bylines and titles count lines. An entry has about one of each, and a list more.
	bylines, titles int
	owned           bool
	sense           sense
}

func (s *sheet) unitOf(first, last int) unit {
	u := unit{first: first, last: last}
	for i := first; i <= last; i++ {
		l := &s.lines[i]
		if l.kind == kindProse || l.kind == kindBibTeX || l.kind == kindLabels {
			continue
		}
		u.roles, u.sense, u.owned = u.roles|l.roles&coreRoles, u.sense|l.sense, u.owned || l.named || l.regular
		switch l.kind {
		case kindNames:
			u.bylines++
		case kindTitle, kindTitleVenue:
			u.titles++
		case kindNamesTitle, kindReference:
			u.bylines, u.titles = u.bylines+1, u.titles+1
		}
	}
	return u
}

// around returns the lines that gaps weaker than limit join to line i.
func (s *sheet) around(i, limit int) unit {
	first, last := i, i
	for i-first < maxUnitLines && s.apart(first) < limit {
		first--
	}
	for last-i < maxUnitLines && s.apart(last+1) < limit {
		last++
	}
	return s.unitOf(first, last)
}

// itemOf returns the smallest unit around a line that has enough in it for a reference, and is no list.
func (s *sheet) itemOf(i int) unit {
	u := s.unitOf(i, i)
	for range 4 {
		limit := min(s.apart(u.first), s.apart(u.last+1))
		if limit == edgeStrength {
			break
		}
		wider := s.around(i, limit+1)
		if wider.last-wider.first >= maxUnitLines || wider.bylines > 1 && wider.titles > 1 || wider.titles > 2 {
			break
		}
		u = wider
	}
	return u
}

func (u unit) size() int { return steps(u.last-u.first+1, 2, 3, 4, 5, 7, 10) }

// echoes says of each line whether it is like the first of its run of equal gaps: 0 if it is that line or has no such run.
// In a list with no markup around its entries, those start the way the first one does.
func (s *sheet) echoes() []int {
	echoes, openers := make([]int, len(s.lines)+1), []int{0}
	for i := 1; i < len(s.lines); i++ {
		for s.apart(openers[len(openers)-1]) <= s.apart(i) {
			openers = openers[:len(openers)-1]
		}
		first := openers[len(openers)-1]
		if s.lines[first].kind == kindHeading || s.lines[first].section.heading == first+1 {
			first++
		}
		if l, opener := &s.lines[i], &s.lines[first]; first < i {
			echoes[i] = 1 + flag(l.phrases[0].role == opener.phrases[0].role) + 2*flag(l.style == opener.style)
		}
		openers = append(openers, i)
	}
	return echoes
}
