package sink

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/textmatch"
	"github.com/gleaner-project/gleaner/internal/warehouse"
)

// maxVariants bounds the venues of one work. Any further ones count with the last.
const maxVariants = 16

var (
	// venueFiller is a word that one mention of a venue has and the next leaves out.
	venueFiller = regexp.MustCompile(`^(proc|procs|proceedings|in|of|the|on|and|for|to|appear|accepted|annual|st|nd|rd|th)$`)
	digits      = regexp.MustCompile(`\d+`)
)

// markVariants keeps apart the entries of a page that share title and year, unless they are in the same venue:
// that is a paper that stands among the selected ones too.
func markVariants(entries []*warehouse.Entry) {
	work := func(e *warehouse.Entry) string { return fmt.Sprint(e.TitleKey, e.Year) }
	venues := map[string][]string{}
	for _, e := range entries {
		known := venues[work(e)]
		e.VenueKey = venueKey(e.Venue)
		switch at := slices.IndexFunc(known, func(other string) bool { return sameVenue(other, e.VenueKey) }); {
		case at >= 0:
			e.VenueKey = known[at]
		case len(known) == maxVariants:
			e.VenueKey = known[maxVariants-1]
		default:
			venues[work(e)] = append(known, e.VenueKey)
		}
	}
	for _, e := range entries {
		if variants := venues[work(e)]; len(variants) > 1 {
			e.Variants = variants
		}
	}
}

func venueKey(venue string) string {
	return strings.Join(slices.DeleteFunc(textmatch.Words(digits.ReplaceAllString(venue, " ")), venueFiller.MatchString), " ")
}

func sameVenue(a, b string) bool {
	return a == b || isShortFor(a, b) || isShortFor(b, a)
}

// isShortFor reports whether a venue's key is a part of another's, or its acronym.
func isShortFor(short, long string) bool {
	if short == "" {
		return false
	}
	var initials string
	for word := range strings.FieldsSeq(long) {
		initials += initial(word)
	}
	// An acronym may take an o from "on" or "of", as SODA does.
	acronym := strings.ReplaceAll(short, "o", "")
	return strings.Contains(" "+long+" ", " "+short+" ") || len(acronym) > 2 && strings.Contains(strings.ReplaceAll(initials, "o", ""), acronym)
}

func isSigned(e *warehouse.Entry) bool {
	return len(e.AuthorKeys) > 0 && !e.CoauthorsOnly && !e.MoreAuthors
}

// regulars reports whether most entries give all their authors, and who is in half of those.
// The family name is enough for a regular, since Bill Smith signs as W. Smith.
func regulars(entries []*warehouse.Entry) (mostlySigned bool, keys []string) {
	signed, counts := 0, map[string]int{}
	for _, e := range entries {
		if isSigned(e) {
			signed++
			for _, key := range e.AuthorKeys {
				counts[key]++
			}
		}
	}
	for key, count := range counts {
		if 2*count >= signed {
			keys = append(keys, key, familyOf(key))
		}
	}
	return 2*signed > len(entries), distinct(keys)
}

// markAbsences lets the views tell a section of other people's papers. regulars is sorted.
func markAbsences(entries []*warehouse.Entry, regulars []string) {
	present := map[string]map[string]bool{}
	for _, e := range entries {
		if !isSigned(e) {
			continue
		}
		if present[e.Section] == nil {
			present[e.Section] = map[string]bool{}
		}
		for _, key := range e.AuthorKeys {
			if _, regular := slices.BinarySearch(regulars, key); regular {
				present[e.Section][key], present[e.Section][familyOf(key)] = true, true
			}
		}
	}
	absent := map[string][]string{}
	for section, keys := range present {
		absent[section] = slices.DeleteFunc(slices.Clone(regulars), func(key string) bool { return keys[key] })
	}
	for _, e := range entries {
		e.AbsentRegulars = absent[e.Section]
	}
}
