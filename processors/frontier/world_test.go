package frontier

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/gleaner-project/gleaner/internal/blocklist"
	"github.com/gleaner-project/gleaner/internal/outcome"
	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/internal/stage/stagetest"
	"github.com/gleaner-project/gleaner/internal/weburl"
	"github.com/gleaner-project/gleaner/schemas"
	"github.com/gleaner-project/gleaner/topics"
)

// reply is what the simulated web, with the fetcher and the classifier, makes of a URL. An absent one is not found.
type reply struct {
	outcome    outcome.Name // Fetched if empty
	homepage   bool
	kind       string
	links      []*schemas.Link
	target     string
	frames     []string
	robots     string
	retryAfter time.Duration
	// then replaces the reply once it has been given.
	then *reply
}

func pageLink(url string, priority uint32) *schemas.Link {
	return &schemas.Link{Url: url, Kind: schemas.Link_KIND_PAGE, Priority: priority}
}

func pdfLink(url string) *schemas.Link {
	return &schemas.Link{Url: url, Kind: schemas.Link_KIND_DOCUMENT}
}

type request struct {
	*schemas.FetchRequest
	start, end time.Time
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world runs a frontier on a simulated clock. It interleaves the topics at random, and crashes at any point
// that the runtime's contract allows.
type world struct {
	t            failer
	config       Config
	web          map[string]reply
	random       *rand.Rand
	crashes      int
	leasesToLose int
	now          time.Time
	machine      stage.Machine
	working      stagetest.Store
	durable      stagetest.Store
	logs         map[*topics.Info][]proto.Message
	read         map[*topics.Info]int
	committed    map[*topics.Info]int
	inFlight     []*request
	requests     []*request
	taken        map[string]bool
}

const requestTime = 300 * time.Millisecond

func newWorld(t failer, seed uint64, web map[string]reply) *world {
	config := DefaultConfig()
	config.Blocked, config.FetchTimeout = blocklist.Default(), time.Minute
	return &world{
		t: t, config: config, web: maps.Clone(web), random: rand.New(rand.NewPCG(seed, 0)),
		now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), durable: stagetest.Store{}, taken: map[string]bool{},
		logs: map[*topics.Info][]proto.Message{}, committed: map[*topics.Info]int{},
	}
}

func (w *world) submit(purpose schemas.Purpose, urls ...string) *world {
	w.now = w.now.Add(time.Millisecond)
	for _, url := range urls {
		origin := &schemas.Origin{Kind: schemas.Origin_KIND_URL, Text: url, SubmittedAt: timestamppb.New(w.now)}
		w.write(topics.CandidateURLs.Record(&schemas.Candidate{Mode: schemas.Mode_MODE_LIVE, Origin: origin, Url: url, Purpose: purpose}))
	}
	return w
}

func (w *world) write(records ...topics.Record) {
	for _, record := range records {
		w.logs[record.Topic] = append(w.logs[record.Topic], proto.Clone(record.Message))
		if lease, ok := record.Message.(*schemas.FetchRequest); ok {
			w.take(proto.CloneOf(lease))
		}
	}
}

// take does what the fetcher does with a lease.
func (w *world) take(lease *schemas.FetchRequest) {
	id := fmt.Sprint(lease.GetFetchId(), " ", lease.GetLease())
	switch {
	case w.taken[id]:
	case w.leasesToLose > 0:
		w.leasesToLose--
	case lease.GetExpiresAt() == nil:
		w.write(topics.CrawlOutcomes.Record(w.outcomeOf(lease, outcome.LeaseReturned)))
	default:
		made := &request{lease, w.now, w.now.Add(requestTime)}
		w.inFlight, w.requests = append(w.inFlight, made), append(w.requests, made)
	}
	w.taken[id] = true
}

func (w *world) outcomeOf(lease *schemas.FetchRequest, name outcome.Name) *schemas.Outcome {
	return &schemas.Outcome{
		Mode: lease.GetMode(), Id: lease.GetFetchId(), Url: lease.GetUrl(), Purpose: lease.GetPurpose(), Outcome: string(name),
		Lease: lease.GetLease(), Sequence: lease.GetSequence(), DecidedAt: timestamppb.New(w.now), Processor: "fetch",
	}
}

func (w *world) answer(lease *schemas.FetchRequest) {
	url := lease.GetUrl()
	got, found := w.web[url]
	if got.then != nil {
		w.web[url] = *got.then
	}
	ended := w.outcomeOf(lease, got.outcome)
	switch {
	case !found:
		ended.Outcome = string(outcome.NotFound)
	case got.target != "":
		ended.Outcome, ended.Targets = string(outcome.Redirected), []string{got.target}
	case got.frames != nil:
		ended.Outcome, ended.Targets = string(outcome.Frameset), got.frames
	case got.outcome == "" && lease.GetEtag() != "":
		ended.Outcome = string(outcome.NotModified)
	case got.outcome == "":
		ended.Outcome, ended.Etag = string(outcome.Fetched), "v1"
	}
	ended.RetryAfter = durationpb.New(got.retryAfter)

	switch {
	case lease.GetPurpose() == schemas.Purpose_PURPOSE_ROBOTS && got.target != "":
		w.write(topics.CandidateURLs.Record(&schemas.Candidate{
			Mode: lease.GetMode(), Url: got.target, Purpose: lease.GetPurpose(), RobotsFor: lease.GetRobotsFor(), Hops: lease.GetHops() + 1,
		}))
	case lease.GetPurpose() == schemas.Purpose_PURPOSE_ROBOTS:
		file := &schemas.RobotsFile{Mode: lease.GetMode(), RobotsFor: lease.GetRobotsFor(), FetchedAt: ended.GetDecidedAt(), Body: []byte(got.robots)}
		if got.outcome.Temporary() {
			file.Failure = string(outcome.RobotsUnavailable)
		}
		w.write(topics.RobotsFiles.Record(file))
	case outcome.Of(ended) != outcome.Fetched:
	case strings.HasSuffix(url, ".pdf"):
		ended.Sha256 = "hash of " + url
	default:
		w.write(topics.Links.Record(&schemas.PageLinks{
			Mode: lease.GetMode(), Url: url, Sequence: lease.GetSequence(), Homepage: got.homepage, Links: got.links,
			PageKind: got.kind, Sitemap: lease.GetPurpose() == schemas.Purpose_PURPOSE_SITEMAP,
		}))
	}
	w.write(topics.CrawlOutcomes.Record(ended))
}

func (w *world) restart() {
	w.working, w.read = maps.Clone(w.durable), maps.Clone(w.committed)
	var err error
	if w.machine, err = New(w.config).Restore(w.working); err != nil {
		w.t.Fatalf("restoring: %v", err)
	}
}

// restartFetcher returns the leases in flight, whose requests the hosts have already seen, and forgets the rest.
func (w *world) restartFetcher() {
	for _, cut := range w.inFlight {
		cut.end = w.now
		w.write(topics.CrawlOutcomes.Record(w.outcomeOf(cut.FetchRequest, outcome.LeaseReturned)))
	}
	w.inFlight, w.taken = nil, map[string]bool{}
}

// run goes on until nothing is due within the horizon.
func (w *world) run(horizon time.Duration) *world {
	w.t.Helper()
	w.restart()
	for range 100_000 {
		wakeAt, crashed := w.step()
		if crashed || w.lags() {
			continue
		}
		if len(w.inFlight) > 0 && (wakeAt.IsZero() || !w.inFlight[0].end.After(wakeAt)) {
			done := w.inFlight[0]
			w.now, w.inFlight = latest(w.now, done.end), w.inFlight[1:]
			w.answer(done.FetchRequest)
			continue
		}
		if backlog := w.machine.Backlog(w.now); backlog.Active == 0 && (backlog.Scheduled == 0 || backlog.NextDue.Sub(w.now) > horizon) {
			w.committed = maps.Clone(w.read)
			return w
		}
		if wakeAt.IsZero() {
			w.t.Fatalf("the frontier has a backlog of %+v but no timer", w.machine.Backlog(w.now))
		}
		w.now = latest(w.now, wakeAt)
	}
	w.t.Fatalf("the crawl does not end")
	return w
}

func (w *world) lags() bool {
	return slices.ContainsFunc(New(w.config).Inputs, func(topic *topics.Info) bool { return w.read[topic] < len(w.logs[topic]) })
}

func (w *world) step() (wakeAt time.Time, crashed bool) {
	var out stage.Output
	inputs := New(w.config).Inputs
	for range 1 + w.random.IntN(8) {
		if topic := inputs[w.random.IntN(len(inputs))]; w.read[topic] < len(w.logs[topic]) {
			if err := w.machine.Handle(w.now, proto.Clone(w.logs[topic][w.read[topic]]), &out); err != nil {
				w.t.Fatalf("handling a record: %v", err)
			}
			w.read[topic]++
		}
	}
	wakeAt, err := w.machine.Tick(context.Background(), w.now, &out)
	if err != nil {
		w.t.Fatalf("ticking: %v", err)
	}

	crashIn := -1
	if w.crashes > 0 && len(out.First)+len(out.Last) > 0 && w.random.IntN(4) == 0 {
		w.crashes--
		crashIn = w.random.IntN(3)
	}
	for phase, writes := range [][]func(){w.writes(out.First), w.saves(), w.writes(out.Last)} {
		for _, write := range writes {
			if phase != crashIn || w.random.IntN(2) == 0 {
				write()
			}
		}
		if phase == crashIn {
			w.restart()
			// The fetcher may have been in the same process.
			if w.random.IntN(2) == 0 {
				w.restartFetcher()
			}
			return time.Time{}, true
		}
	}
	if w.random.IntN(3) == 0 {
		w.committed = maps.Clone(w.read)
	}
	return wakeAt, false
}

func (w *world) writes(records []topics.Record) (writes []func()) {
	for _, record := range records {
		writes = append(writes, func() { w.write(record) })
	}
	return writes
}

func (w *world) saves() (saves []func()) {
	var changed []string
	for _, store := range []stagetest.Store{w.working, w.durable} {
		for key := range store {
			if w.working[key] != w.durable[key] {
				changed = append(changed, key)
			}
		}
	}
	slices.Sort(changed)
	for _, key := range slices.Compact(changed) {
		saves = append(saves, func() {
			if w.durable[key] = w.working[key]; w.working[key] == nil {
				delete(w.durable, key)
			}
		})
	}
	return saves
}

// requested lists the requests for pages and PDFs, in order.
func (w *world) requested() (urls []string) {
	for _, made := range w.requests {
		switch made.GetPurpose() {
		case schemas.Purpose_PURPOSE_ROBOTS, schemas.Purpose_PURPOSE_SITEMAP, schemas.Purpose_PURPOSE_PROBE:
		default:
			urls = append(urls, made.GetUrl())
		}
	}
	return urls
}

// lastOutcome is how a URL ended.
func (w *world) lastOutcome(url string) outcome.Name {
	for _, message := range slices.Backward(w.logs[topics.CrawlOutcomes.Info]) {
		if ended := message.(*schemas.Outcome); ended.GetUrl() == url {
			return outcome.Of(ended)
		}
	}
	return ""
}

// leastGap is the shortest time between two requests to a host.
func (w *world) leastGap(host string) time.Duration {
	made := slices.DeleteFunc(slices.Clone(w.requests), func(r *request) bool { return weburl.Host(r.GetUrl()) != host })
	least := time.Duration(1 << 62)
	for i := 1; i < len(made); i++ {
		least = min(least, made[i].start.Sub(made[i-1].end))
	}
	return least
}
