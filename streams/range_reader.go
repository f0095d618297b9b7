package streams

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	kafkasasl "github.com/segmentio/kafka-go/sasl"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
)

const (
	// fetchBytes counts compressed bytes. A broker sends a first batch that is larger all the same.
	fetchBytes = 1 << 20
	// A fetch is tried for half a minute, which outlasts the election of a partition's leader.
	fetchAttempts = 60
	fetchDelay    = 500 * time.Millisecond
)

// rangeReader makes its own fetch requests, with kafka-go. A consumer, such as Read uses, shows only the records that
// arrive, so it would wait for ever at a range whose last offsets have been compacted away.
type rangeReader struct {
	cluster   *Cluster
	topic     string
	client    *kafka.Client
	transport *kafka.Transport
}

func (c *Cluster) newRangeReader(topic string) (*rangeReader, error) {
	tlsConfig, mechanism, err := c.config.security()
	if err != nil {
		return nil, err
	}
	transport := &kafka.Transport{ClientID: "gleaner", MetadataTopics: []string{topic}, DialTimeout: connectTimeout, TLS: tlsConfig}
	if mechanism != nil {
		transport.SASL = sharedMechanism{mechanism}
	}
	client := &kafka.Client{Addr: kafka.TCP(c.config.Brokers...), Timeout: time.Minute, Transport: transport}
	return &rangeReader{c, topic, client, transport}, nil
}

func (r *rangeReader) close() { r.transport.CloseIdleConnections() }

func (r *rangeReader) read(ctx context.Context, stretch Offsets, visit func(*kgo.Record) error) error {
	for offset := stretch.Start; offset < stretch.End; {
		records, next, err := r.fetchPatiently(ctx, stretch.Partition, offset)
		if err != nil {
			return fmt.Errorf("reading %s, partition %d, at offset %d: %w", r.topic, stretch.Partition, offset, err)
		}
		for _, record := range records {
			if record.Offset >= stretch.End {
				break
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := visit(record); err != nil {
				return err
			}
		}
		offset = next
	}
	return nil
}

func (r *rangeReader) fetchPatiently(ctx context.Context, number int32, offset int64) (records []*kgo.Record, next int64, err error) {
	for range fetchAttempts {
		if records, next, err = r.fetch(ctx, number, offset); err == nil {
			return records, next, nil
		}
		if errors.Is(err, kafka.OffsetOutOfRange) {
			// Retention has overtaken the reader.
			starts, _, listErr := r.cluster.bounds(ctx, []string{r.topic})
			if start := starts[partition{r.topic, number}]; listErr == nil && start > offset {
				return nil, start, nil
			}
		}
		if refusal, ok := errors.AsType[kafka.Error](err); ok && !refusal.Temporary() {
			break
		}
		if !sleep(ctx, fetchDelay) {
			return nil, 0, ctx.Err()
		}
	}
	return nil, 0, err
}

// fetch returns some of the records from an offset on, and where to go on from, which is always further.
func (r *rangeReader) fetch(ctx context.Context, number int32, offset int64) (records []*kgo.Record, next int64, err error) {
	response, err := r.client.Fetch(ctx, &kafka.FetchRequest{Topic: r.topic, Partition: int(number), Offset: offset, MaxBytes: fetchBytes})
	if err != nil {
		return nil, 0, err
	}
	batches, hasBatches := response.Records.(*protocol.RecordStream)
	switch {
	case response.Error != nil:
		return nil, 0, response.Error
	case !hasBatches && (response.Throttle > 0 || response.HighWatermark <= offset):
		return nil, 0, errors.New("the broker holds the records back, for a quota or a change of leader")
	case !hasBatches:
		return nil, response.HighWatermark, nil
	}
	// Compaction can leave batches with nothing from offset on, and kafka-go does not say where such a batch ends.
	next = offset + 1
	if last, ok := batches.Records[len(batches.Records)-1].(*protocol.RecordBatch); ok {
		next = max(next, last.BaseOffset)
	}
	for {
		fetched, err := batches.ReadRecord()
		if errors.Is(err, io.EOF) {
			return records, next, nil
		} else if err != nil {
			return nil, 0, err
		}
		record, err := copyRecord(number, fetched)
		if err != nil {
			return nil, 0, err
		}
		if record.Offset >= offset {
			records, next = append(records, record), max(next, record.Offset+1)
		}
	}
}

// copyRecord gives a record the form that the codec knows, and hands kafka-go's buffers back.
func copyRecord(number int32, fetched *kafka.Record) (*kgo.Record, error) {
	take := func(held kafka.Bytes) ([]byte, error) {
		if held == nil {
			return nil, nil
		}
		data, err := kafka.ReadAll(held)
		return data, errors.Join(err, held.Close())
	}
	key, keyErr := take(fetched.Key)
	value, valueErr := take(fetched.Value)
	record := &kgo.Record{Partition: number, Offset: fetched.Offset, Timestamp: fetched.Time, Key: key, Value: value}
	for _, header := range fetched.Headers {
		record.Headers = append(record.Headers, kgo.RecordHeader(header))
	}
	return record, errors.Join(keyErr, valueErr)
}

// sharedMechanism lets kafka-go log in with franz-go's SASL, so that no password works for only one of them.
type sharedMechanism struct{ sasl.Mechanism }

// Start implements kafka-go's Mechanism.
func (m sharedMechanism) Start(ctx context.Context) (kafkasasl.StateMachine, []byte, error) {
	session, first, err := m.Authenticate(ctx, "")
	return sharedSession{session}, first, err
}

type sharedSession struct{ sasl.Session }

// Next implements kafka-go's StateMachine.
func (s sharedSession) Next(_ context.Context, challenge []byte) (bool, []byte, error) {
	return s.Challenge(challenge)
}
