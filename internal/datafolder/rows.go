// Package datafolder reads the files of labelled data sets: rows of JSON, and the archived pages that they label.
package datafolder

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Rows calls use with each row of a JSON Lines file, which is gzipped if its name says so.
func Rows[Row any](path string, use func(Row) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	var text io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if text, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if err := Decode(text, use); err != nil {
		return fmt.Errorf("%s, %w", path, err)
	}
	return nil
}

// Decode calls use with each row of JSON Lines. An error names the row.
func Decode[Row any](text io.Reader, use func(Row) error) error {
	decoder := json.NewDecoder(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	for number := 1; ; number++ {
		var row Row
		err := decoder.Decode(&row)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = use(row)
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", number, err)
		}
	}
}
