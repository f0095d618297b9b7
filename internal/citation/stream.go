package citation

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes bounds a line of input. It has room for a paper with 10,000 authors.
const MaxLineBytes = 256 << 10

// otherFormat matches the first line of files that hold references, but not one on each line.
var otherFormat = regexp.MustCompile(`(?i)^(%PDF-|@[a-z]+\s*\{|TY  - |<\?xml|<!doctype|<html|\{\\rtf)`)

// row is a line of output. One with an error has no fields.
type row struct {
	Citation
	Model string `json:"model"`
	Error string `json:"error,omitempty"`
}

// ParseLines writes a JSON object for each line of input that is not blank, in order, and before it waits for more input.
// A line that cannot be parsed is told to refuse, and has an object that says why.
func (p *Parser) ParseLines(in io.Reader, out io.Writer, refuse func(line int, reason error)) (err error) {
	buffered := bufio.NewWriter(out)
	defer func() {
		if err == nil {
			err = buffered.Flush()
		}
	}()
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	lines := lineReader{in: bufio.NewReader(transform.NewReader(flushingReader{in, buffered}, encoding.BOMOverride(transform.Nop)))}
	for number, first := 1, true; ; number++ {
		line, err := lines.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return errors.Join(err, buffered.Flush())
		}
		text := strings.TrimFunc(line, isBlank)
		if text == "" && len(line) <= MaxLineBytes {
			continue
		}
		if first && (strings.ContainsRune(line, 0) || otherFormat.MatchString(text)) {
			return errors.New("it is not plain text (it may be PDF, Word, BibTeX, RIS, HTML, compressed, or UTF-16 without a byte-order mark): " +
				"give one citation on each line, in UTF-8")
		}
		first = false
		r := row{Model: p.version}
		if reason := checkLine(line); reason != nil {
			refuse(number, reason)
			r.Citation, r.Error = Citation{Text: prefix(text, 1000), Fields: map[string]string{}, Authors: []string{}}, reason.Error()
		} else {
			r.Citation = p.Parse(text)
		}
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
}

func checkLine(line string) error {
	switch {
	case len(line) > MaxLineBytes:
		return fmt.Errorf("the line is over %d KiB: put one citation on each line", MaxLineBytes>>10)
	case !utf8.ValidString(line):
		return errors.New("the line is not UTF-8: save the file as UTF-8, or convert it with iconv")
	}
	return nil
}

// isBlank includes the byte-order marks within files that were joined, and the Ctrl-Z that ends a file of DOS.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) }

// flushingReader sends pending output before each read, so that a program can wait for one answer before it asks again.
type flushingReader struct {
	io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(into []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(into)
}

// lineReader takes LF, CRLF and CR as line ends. It cuts a line just over MaxLineBytes, and skips the rest of it.
type lineReader struct {
	in          *bufio.Reader
	line        []byte
	afterReturn bool
}

func (r *lineReader) next() (string, error) {
	for r.line = r.line[:0]; ; {
		b, err := r.in.ReadByte()
		if err != nil {
			if errors.Is(err, io.EOF) && len(r.line) > 0 {
				err = nil
			}
			return string(r.line), err
		}
		skip := b == '\n' && r.afterReturn
		r.afterReturn = b == '\r'
		switch {
		case skip:
		case b == '\n' || b == '\r':
			return string(r.line), nil
		case len(r.line) <= MaxLineBytes:
			r.line = append(r.line, b)
		}
	}
}
