package streams

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/stage"
	"github.com/gleaner-project/gleaner/schemas"
	"github.com/gleaner-project/gleaner/topics"
)

// put writes one batch to a partition of discoveries, with a record for each key.
func (r rig) put(number int32, at time.Time, keys ...string) {
	client, err := r.newClient(kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(50*time.Millisecond))
	check(r, err)
	defer client.Close()
	var records []*kgo.Record
	for _, key := range keys {
		record, err := r.encode(r.Context(), topics.Discoveries.Record(&schemas.Discovery{Id: key}))
		check(r, err)
		record.Partition, record.Timestamp = number, at
		records = append(records, record)
	}
	check(r, produce(r.Context(), client, records))
}

func (r rig) keysIn(within Range) (keys string, read Range) {
	var done, total int64
	read, err := r.ReadRange(r.Context(), topics.Discoveries.Info, within, func(d, t int64) {
		if d < done || d > t {
			r.Errorf("progress went from %d to %d of %d", done, d, t)
		}
		done, total = d, t
	}, func(stored Stored) error {
		keys += stored.Key
		return stored.Err
	})
	check(r, err)
	if done != total {
		r.Errorf("progress ended at %d of %d", done, total)
	}
	return keys, read
}

func (r rig) wantKeys(within Range, want string, wantOffsets ...Offsets) {
	r.Helper()
	got, read := r.keysIn(within)
	if got != want || wantOffsets != nil && !slices.Equal(read.Offsets, wantOffsets) {
		r.Errorf("%+v gave %q in %v, want %q in %v", within, got, read.Offsets, want, wantOffsets)
	}
	if again, reread := r.keysIn(read); again != got || !slices.Equal(reread.Offsets, read.Offsets) {
		r.Errorf("%+v gave %q in %v at first, then %q in %v", within, got, read.Offsets, again, reread.Offsets)
	}
}

func stretches(offsets ...Offsets) Range { return Range{Offsets: offsets} }

func readsOffsets(r rig) {
	r.wantKeys(Range{}, "", Offsets{0, 0, 0}, Offsets{1, 0, 0})
	r.put(1, time.Now(), "a", "b", "c", "d")
	r.wantKeys(Range{}, "abcd", Offsets{0, 0, 0}, Offsets{1, 0, 4})
	_, earlier := r.keysIn(Range{})
	r.put(0, time.Now(), "x", "y")
	r.put(1, time.Now(), "e")

	r.wantKeys(earlier, "abcd")
	r.wantKeys(stretches(Offsets{EveryPartition, 1, 3}), "ybc", Offsets{0, 1, 2}, Offsets{1, 1, 3})
	r.wantKeys(stretches(Offsets{1, 3, math.MaxInt64}), "de", Offsets{1, 3, 5})
	r.wantKeys(stretches(Offsets{1, 100, 200}), "", Offsets{1, 5, 5})
	r.wantKeys(stretches(Offsets{1, 4, 5}, Offsets{1, 0, 2}, Offsets{1, 1, 3}), "abce", Offsets{1, 0, 3}, Offsets{1, 4, 5})
	if _, err := r.ReadRange(r.Context(), topics.Discoveries.Info, stretches(Offsets{2, 0, 1}), nil, nil); err == nil || !strings.Contains(err.Error(), "no partition 2") {
		r.Errorf("a partition that is not there gave %v", err)
	}
}

func readsTimes(r rig) {
	minute := func(n int) time.Time { return time.Date(2026, 1, 1, 0, n, 0, 0, time.UTC) }
	for i, n := range []int{1, 6, 2, 2, 3, 9, 4} {
		r.put(0, minute(n), string(rune('a'+i)))
	}
	r.wantKeys(Range{From: minute(3), To: minute(6)}, "eg", Offsets{0, 1, 7}, Offsets{1, 0, 0})
	r.wantKeys(Range{From: minute(5)}, "bf")
	r.wantKeys(Range{To: minute(3)}, "acd")
	r.wantKeys(Range{From: minute(10)}, "", Offsets{0, 7, 7}, Offsets{1, 0, 0})
	r.wantKeys(Range{From: minute(2), Offsets: []Offsets{{0, 3, 5}}}, "de")
	r.wantKeys(Range{From: time.Unix(-1, 0)}, "abcdefg")
}

func readsOddRecords(r rig) {
	topic, large := topics.Discoveries.Info, strings.Repeat("x", 2*maxInlineValue)
	check(r, r.Publish(r.Context(),
		topics.Record{Topic: topic, Key: "k tombstone"},
		topics.Record{Topic: topic, Key: "k empty", Message: &schemas.Discovery{}},
		topics.Record{Topic: topic, Key: "k large", Message: &schemas.Discovery{Url: large}},
	))
	check(r, produce(r.Context(), r.client, []*kgo.Record{{Topic: r.topicName(topic), Key: []byte("k garbage"), Value: []byte{0xff}}}))
	var got []string
	_, err := r.ReadRange(r.Context(), topic, Range{}, nil, func(stored Stored) error {
		discovery, present := stored.Message.(*schemas.Discovery)
		got = append(got, fmt.Sprint(stored.Key, " ", present, len(discovery.GetUrl()), errors.Is(stored.Err, stage.ErrBadRecord)))
		return nil
	})
	check(r, err)
	want := []string{"k tombstone false 0 false", "k empty true 0 false", "k large true 1800000 false", "k garbage false 0 true"}
	if !slices.Equal(got, want) {
		r.Errorf("read %q, want %q", got, want)
	}
}

func rangeEndIsFixed(r rig) {
	r.put(0, time.Now(), "a", "b")
	r.put(1, time.Now(), "c")
	visits := 0
	_, err := r.ReadRange(r.Context(), topics.Discoveries.Info, Range{}, nil, func(Stored) error {
		visits++
		r.put(0, time.Now(), "x")
		r.put(1, time.Now(), "y")
		return nil
	})
	if check(r, err); visits != 3 {
		r.Errorf("visited %d records, want the 3 that were there", visits)
	}
}

func readsAcrossGaps(r rig) {
	if r.config.CAFile == "" {
		r.Skip("the embedded broker does not compact")
	}
	set := func(name, value string) kadm.AlterConfig { return kadm.AlterConfig{Name: name, Value: &value} }
	_, err := r.admin.AlterBrokerConfigs(r.Context(), []kadm.AlterConfig{set("log.cleaner.backoff.ms", "100")})
	check(r, err)
	_, err = r.admin.AlterTopicConfigs(r.Context(), []kadm.AlterConfig{set("min.cleanable.dirty.ratio", "0")}, r.topicName(topics.Discoveries.Info))
	check(r, err)
	// A record that is over a week younger than its segment starts a new one, and only closed segments are compacted.
	weeksAgo := func(n int) time.Time { return time.Now().AddDate(0, 0, -8*n) }
	r.put(0, weeksAgo(3), "a", "b", "c", "d")
	r.put(0, weeksAgo(3), "e", "f")
	r.put(0, weeksAgo(2), "c", "d", "e", "f")
	r.put(0, weeksAgo(1), "z")
	r.until("the topic is compacted", func() bool {
		keys, _ := r.keysIn(Range{})
		return keys == "abcdefz"
	})
	r.wantKeys(stretches(Offsets{0, 0, 4}), "ab")
	r.wantKeys(stretches(Offsets{0, 1, 6}), "b")
	r.wantKeys(stretches(Offsets{0, 2, 5}), "")
	r.wantKeys(stretches(Offsets{0, 3, 8}), "cd")
}

func outlastsRetention(r rig) {
	// Each of these fills a fetch.
	for _, path := range []string{"a", "b", "c"} {
		noise := make([]byte, maxInlineValue*9/10)
		_, _ = rand.Read(noise)
		check(r, r.Publish(r.Context(), topics.RobotsFiles.Record(&schemas.RobotsFile{RobotsFor: "https://example.org", Detail: path, Body: noise})))
	}
	var got string
	_, err := r.ReadRange(r.Context(), topics.RobotsFiles.Info, Range{}, nil, func(stored Stored) error {
		got += stored.Message.(*schemas.RobotsFile).GetDetail()
		var before kadm.Offsets
		before.AddOffset(r.topicName(stored.Topic), stored.Partition, 2, -1)
		_, err := r.admin.DeleteRecords(r.Context(), before)
		return err
	})
	if check(r, err); got != "ac" {
		r.Errorf("read %q, want what had not been deleted by its turn", got)
	}
}

func leavesGroupsAlone(r rig) {
	var handled atomic.Int64
	s := copier(func(context.Context, stage.Input) error { handled.Add(1); return nil })
	r.send("a", "b", "c")
	stop := r.start(s)
	r.untilIdle(s)
	type view struct {
		members []string
		offsets kadm.OffsetResponses
	}
	look := func() (v view) {
		groups, err := r.admin.ListGroups(r.Context())
		check(r, err)
		for _, name := range groups.Groups() {
			if strings.HasPrefix(name, r.config.Prefix) && name != r.groupName(s.Name) {
				r.Errorf("there is a group %s", name)
			}
		}
		described, err := r.admin.DescribeGroups(r.Context(), r.groupName(s.Name))
		check(r, err)
		for _, member := range described[r.groupName(s.Name)].Members {
			v.members = append(v.members, member.MemberID)
		}
		v.offsets, err = r.admin.FetchOffsets(r.Context(), r.groupName(s.Name))
		check(r, err)
		return v
	}
	replayAll := func(want int) {
		before, visits := look(), 0
		_, err := r.ReadRange(r.Context(), topics.CandidateURLs.Info, Range{}, nil, func(Stored) error { visits++; return nil })
		check(r, err)
		if after := look(); visits != want || len(before.offsets) == 0 || !reflect.DeepEqual(before, after) {
			r.Errorf("read %d records of %d, and the group went from %+v to %+v", visits, want, before, after)
		}
	}
	replayAll(3)
	r.send("d")
	r.untilIdle(s)

	// What a stopped group has yet to read stays unread.
	stop()
	r.send("e")
	replayAll(5)
	r.start(s)
	r.untilIdle(s)
	if r.wantCopied("a", "b", "c", "d", "e"); handled.Load() != 5 {
		r.Errorf("the group handled %d records, want each of 5 once", handled.Load())
	}
}

func TestMergedStretchesHoldEachOffsetOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		given := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Offsets {
			start := rapid.Int64Range(0, 20).Draw(t, "start")
			return Offsets{rapid.Int32Range(0, 2).Draw(t, "partition"), start, start + rapid.Int64Range(0, 5).Draw(t, "length")}
		})).Draw(t, "stretches")
		each := func(stretches []Offsets) (all []int64) {
			for _, stretch := range stretches {
				for offset := stretch.Start; offset < stretch.End; offset++ {
					all = append(all, 100*int64(stretch.Partition)+offset)
				}
			}
			return all
		}
		want := slices.Compact(slices.Sorted(slices.Values(each(given))))
		if got := each(merged(given)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
