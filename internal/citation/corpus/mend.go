package corpus

import (
	"regexp"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// packedVolume matches "81(4):44-50", "81:44" and "81(4)", which some labellers left whole as the volume.
var packedVolume = regexp.MustCompile(`^(\d{1,3}) ?(?:\(([\d–/-]+)\))?(?: ?: ?(\w+(?: ?[–-]+ ?\w+)?))?$`)

// unpackVolume parts such a span, so that a parser does not learn to leave it whole now and then.
func unpackVolume(e citation.Example) citation.Example {
	var spans []citation.Span
	for _, s := range e.Spans {
		match := packedVolume.FindStringSubmatchIndex(e.Text[s.Start:s.End])
		if s.Field != citation.Volume || match == nil {
			spans = append(spans, s)
			continue
		}
		for i, field := range []string{citation.Volume, citation.Issue, citation.Pages} {
			if start, end := match[2*i+2], match[2*i+3]; start >= 0 {
				spans = append(spans, citation.Span{Start: s.Start + start, End: s.Start + end, Field: field})
			}
		}
	}
	e.Spans = spans
	return e
}
