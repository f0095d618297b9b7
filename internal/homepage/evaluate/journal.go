package evaluate

import (
	"errors"
	"fmt"
	"os"

	"github.com/gleaner-project/gleaner/internal/datafolder"
)

// journal keeps finished runs, so that a long experiment can be stopped, or shared among processes.
type journal struct {
	path string
	runs map[runKey]run
}

// openJournal creates the file if need be, which finds a bad path early. With no path, nothing is kept.
func openJournal(path string) (journal, error) {
	j := journal{path, map[runKey]run{}}
	if path == "" {
		return j, nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return j, err
	}
	defer func() { _ = file.Close() }()
	err = datafolder.Decode(file, func(r run) error {
		if r.With.Pages == 0 {
			return errors.New("it is no run of --self-training")
		}
		j.runs[r.runKey] = r
		return nil
	})
	if err != nil {
		return j, fmt.Errorf("%s, %w; delete that row, or name another file", path, err)
	}
	return j, nil
}

func (j journal) add(r run) error {
	if _, known := j.runs[r.runKey]; known || j.path == "" {
		return nil
	}
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(writeLines(file, r), file.Close())
}
