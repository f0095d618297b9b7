package replay

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gleaner-project/gleaner/schemas"
	"github.com/gleaner-project/gleaner/topics"
)

// Mode says what the records of a job may cause. A record that was in shadow mode stays so, whichever it is.
type Mode int

const (
	// Replay marks records as replayed. They change what the views take for current, and cause no fetch.
	Replay Mode = iota
	// Shadow marks them as shadow records, which change nothing that is current.
	Shadow
	// Fetch is Replay, except that the frontier hears of the candidates and homepages that come out.
	Fetch
	// Unmarked leaves records as they are, for a stage that only copies them.
	Unmarked
)

func (m Mode) mark(message proto.Message) {
	record := message.ProtoReflect()
	field := record.Descriptor().Fields().ByName("mode")
	if m == Unmarked || field == nil || record.Get(field).Enum() == schemas.Mode_MODE_SHADOW.Number() {
		return
	}
	mode := schemas.Mode_MODE_REPLAY
	if m == Shadow {
		mode = schemas.Mode_MODE_SHADOW
	}
	record.Set(field, protoreflect.ValueOfEnum(mode.Number()))
}

// release makes live only what the frontier needs in order to crawl. Predictions stay replayed: a live one says what
// the crawl decided at the time, and audits rest on that.
func release(records []topics.Record) []topics.Record {
	const live, replayed = schemas.Mode_MODE_LIVE, schemas.Mode_MODE_REPLAY
	released := make([]topics.Record, 0, len(records))
	for _, record := range records {
		switch m := record.Message.(type) {
		case *schemas.Candidate:
			if m.GetMode() == replayed {
				m.Mode = live
			}
		case *schemas.ClassifiedPage:
			switch {
			case m.GetMode() != replayed || !m.GetPrediction().GetHomepage():
			case imported(m.GetPage()):
				released = append(released, candidate(m.GetPage()))
			default:
				m.Mode = live
			}
		case *schemas.PageLinks:
			switch {
			case m.GetMode() != replayed || !m.GetHomepage():
			case imported(m):
				released = append(released, candidate(m))
			default:
				m.Mode = live
				record = topics.Links.Record(m)
			}
		}
		released = append(released, record)
	}
	return released
}

// fetch is a page or its links.
type fetch interface {
	GetUrl() string
	GetOrigin() *schemas.Origin
	GetSequence() uint64
}

// imported goes by the frontier's count of a URL's fetches, which outlasts every change of mode.
func imported(f fetch) bool { return f.GetSequence() == 0 }

// candidate asks for an archived homepage to be fetched and judged as it is today. It keeps the time of the import as
// its time of submission, so asking again fetches nothing again.
func candidate(f fetch) topics.Record {
	return topics.CandidateURLs.Record(&schemas.Candidate{
		Mode: schemas.Mode_MODE_LIVE, Origin: f.GetOrigin(), Url: f.GetUrl(), Purpose: schemas.Purpose_PURPOSE_CANDIDATE,
	})
}
