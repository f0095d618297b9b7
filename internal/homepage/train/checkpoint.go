package train

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/network"
	"github.com/gleaner-project/gleaner/internal/modelfile"
)

// checkpointEvery bounds what a kill or a power cut loses. An interrupt loses nothing.
const checkpointEvery = 20 * time.Second

// Checkpoint is how far a training has come. The zero Checkpoint is a start that is never saved.
type Checkpoint struct {
	path  string
	saved time.Time
	state checkpointState
}

type checkpointState struct {
	// Settings and Data identify the training that this belongs to.
	Settings, Data string
	// Start and Ranges are what the job chose when it began. Either may since have moved on.
	Start, Ranges []byte

	Round, Step   int
	Learner       []byte
	Teacher, Best []byte
	BestF1        float64
}

var errUnsoundCheckpoint = errors.New("it is damaged")

// loadCheckpoint returns a fresh start if there is no file.
func loadCheckpoint(path string) (*Checkpoint, error) {
	c := &Checkpoint{path: path, saved: time.Now()}
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return c, err
	}
	end := len(file) - sha256.Size
	if end < 0 || sha256.Sum256(file[:end]) != [sha256.Size]byte(file[end:]) {
		return c, errUnsoundCheckpoint
	}
	return c, gob.NewDecoder(bytes.NewReader(file[:end])).Decode(&c.state)
}

func (c *Checkpoint) exists() bool {
	_, err := os.Stat(c.path)
	return err == nil
}

func (c *Checkpoint) remove() error {
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (c *Checkpoint) due() bool { return c.path != "" && time.Since(c.saved) >= checkpointEvery }

func (c *Checkpoint) save(learner *network.Learner) (err error) {
	if c.path == "" {
		return nil
	}
	if c.state.Learner, err = learner.State(); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(c.state); err != nil {
		return err
	}
	sum := sha256.Sum256(file.Bytes())
	if err := modelfile.Write(c.path, append(file.Bytes(), sum[:]...)); err != nil {
		return fmt.Errorf("save a checkpoint: %w", err)
	}
	c.saved = time.Now()
	return nil
}

// digest changes with any page, label or place in the data.
func (d Data) digest() string {
	hash := sha256.New()
	for _, examples := range [][]dataset.Example{d.Train, d.Dev, d.Pool} {
		_, _ = fmt.Fprintln(hash, len(examples)) // A hash takes any bytes.
		for _, e := range examples {
			_, _ = fmt.Fprintln(hash, e.Source, e.Kind, e.Page.URL, len(e.Page.Text), e.Page.Text)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
