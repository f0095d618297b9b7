package evaluate

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxURL = 100

// table is Markdown that reads well in a terminal too.
type table struct {
	title  string
	header []string
	// names is how many columns, from the left, are not figures.
	names int
	rows  [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// write prints the tables that have rows.
func write(w io.Writer, tables ...table) error {
	var texts []string
	for _, t := range tables {
		if len(t.rows) > 0 {
			texts = append(texts, t.String())
		}
	}
	_, err := io.WriteString(w, strings.Join(texts, "\n"))
	return err
}

func (t table) String() string {
	rows := append([][]string{t.header}, t.rows...)
	widths := make([]int, len(t.header))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell(text)))
		}
	}
	var b strings.Builder
	b.WriteString(t.title + "\n\n")
	for number, row := range rows {
		rule := ""
		for i, text := range row {
			if i < t.names {
				fmt.Fprintf(&b, "| %-*s ", widths[i], cell(text))
				rule += "|" + strings.Repeat("-", widths[i]+2)
			} else {
				fmt.Fprintf(&b, "| %*s ", widths[i], cell(text))
				rule += "|" + strings.Repeat("-", widths[i]+1) + ":"
			}
		}
		b.WriteString("|\n")
		if number == 0 {
			b.WriteString(rule + "|\n")
		}
	}
	return b.String()
}

// cell keeps a text from breaking a table or steering a terminal.
func cell(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(text, "|", `\|`))
}

// code shows a crawled URL as text, in printable ASCII. Escaping by percent leaves it the same URL.
func code(url string) string {
	var b strings.Builder
	for _, c := range []byte(url) {
		switch {
		case b.Len() >= maxURL:
			return "`" + b.String() + "...`"
		case c <= ' ' || c > '~' || c == '`' || c == '|' || c == '\\':
			fmt.Fprintf(&b, "%%%02X", c)
		default:
			b.WriteByte(c)
		}
	}
	return "`" + b.String() + "`"
}

func figure(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', 3, 64)
}

func share(part, whole int) string {
	if whole == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(whole))
}
