package citation

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// parseLines returns the rows, and the numbers of the lines that were refused.
func parseLines(t testing.TB, in io.Reader) (rows []row, refused []int, err error) {
	t.Helper()
	var out strings.Builder
	err = builtInParser(t).ParseLines(in, &out, func(line int, _ error) { refused = append(refused, line) })
	for line := range strings.Lines(out.String()) {
		var r row
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.Fields == nil || r.Authors == nil {
			t.Fatalf("%s is not a whole row: %v", line, err)
		}
		rows = append(rows, r)
	}
	return rows, refused, err
}

func TestReadsLinesHoweverTheyWereSaved(t *testing.T) {
	const second = "Gödel, K. (1931). Über Sätze & <Formeln>."
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(turing + "\r\n" + second + "\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, input := range map[string]string{
		"plain":        turing + "\n" + second + "\n",
		"no last end":  turing + "\n" + second,
		"Windows":      "\ufeff" + turing + "\r\n" + second + "\r\n\x1a",
		"old Mac":      turing + "\r" + second + "\r",
		"blank lines":  "\n \t\n  " + turing + " \n\u00a0\n\n" + second + "\n\n",
		"joined files": "\ufeff" + turing + "\n\ufeff" + second + "\n",
		"UTF-16":       utf16,
	} {
		rows, refused, err := parseLines(t, iotest.OneByteReader(strings.NewReader(input)))
		if err != nil || len(refused) > 0 || len(rows) != 2 || rows[0].Text != turing || rows[1].Text != second || rows[1].Fields[Year] != "1931" {
			t.Errorf("%s: got %v, refusing %v, with the error %v", name, rows, refused, err)
		}
	}
}

func TestABadLineKeepsItsPlaceAndSparesTheRest(t *testing.T) {
	input := turing + "\r\n\r\nG\xf6del, K.\r\n" + strings.Repeat("a ", MaxLineBytes) + "\r\n" + turing
	rows, refused, err := parseLines(t, strings.NewReader(input))
	if err != nil || len(rows) != 4 || !slices.Equal(refused, []int{3, 4}) {
		t.Fatalf("got %d rows, refusing %v, with the error %v", len(rows), refused, err)
	}
	if !strings.Contains(rows[1].Error, "not UTF-8") || !strings.Contains(rows[2].Error, "256 KiB") || rows[3].Fields[Year] != "1950" {
		t.Errorf("the errors are %q and %q, and the last row is %v", rows[1].Error, rows[2].Error, rows[3])
	}
}

func TestRefusesOtherFormats(t *testing.T) {
	for _, input := range []string{"%PDF-1.4\n", "\n@article{doe,\n", "TY  - JOUR\n", "PK\x03\x04\x14\x00", "A\x00.\x00"} {
		if rows, _, err := parseLines(t, strings.NewReader(input)); err == nil || len(rows) > 0 {
			t.Errorf("%q gave %v and the error %v", input, rows, err)
		}
	}
}

func TestKeepsWhatWasParsedBeforeAFailedRead(t *testing.T) {
	failure := errors.New("the disk failed")
	rows, _, err := parseLines(t, io.MultiReader(strings.NewReader(turing+"\nhalf a li"), iotest.ErrReader(failure)))
	if len(rows) != 1 || !errors.Is(err, failure) {
		t.Errorf("got %v and the error %v", rows, err)
	}
}

func TestAnswersEachLineBeforeTheNextArrives(t *testing.T) {
	p := builtInParser(t)
	in, questions := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(p.ParseLines(in, out, func(int, error) {})) }()
	reader := bufio.NewReader(answers)
	for range 2 {
		if _, err := fmt.Fprintln(questions, turing); err != nil {
			t.Fatal(err)
		}
		if answer, err := reader.ReadString('\n'); err != nil || !strings.Contains(answer, `"authors":["A. Turing"]`) {
			t.Fatalf("got %q and the error %v", answer, err)
		}
	}
	if err := questions.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := reader.ReadByte(); !errors.Is(err, io.EOF) {
		t.Errorf("it ended with %v", err)
	}
}

func FuzzParseLines(f *testing.F) {
	f.Add("\xff\xfea\x00\n\x00")
	f.Add(turing + "\r\n\xf6\n")
	f.Fuzz(func(t *testing.T, input string) {
		rows, refused, _ := parseLines(t, strings.NewReader(input))
		if errs := slices.DeleteFunc(rows, func(r row) bool { return r.Error == "" }); len(errs) != len(refused) {
			t.Errorf("%d rows have an error, and %d lines were refused", len(errs), len(refused))
		}
	})
}
