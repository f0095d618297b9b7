package citation

import (
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/gleaner-project/gleaner/internal/testenv"
)

// BenchmarkParseLines measures all that gleaner parse does, on one core, with the dev split's strings.
func BenchmarkParseLines(b *testing.B) {
	examples, err := ReadLabelled(testenv.Shared(b, "data/citations"), "dev")
	if err != nil {
		b.Fatal(err)
	}
	var lines strings.Builder
	for _, e := range examples {
		lines.WriteString(e.Text + "\n")
	}
	p := builtInParser(b)
	b.ReportAllocs()
	spent := cpuSeconds(b)
	for b.Loop() {
		if err := p.ParseLines(strings.NewReader(lines.String()), io.Discard, func(_ int, reason error) { b.Fatal(reason) }); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(examples))/(cpuSeconds(b)-spent), "strings/cpu-s")
}

// BenchmarkLongString shows that the time for each byte does not grow with the length.
func BenchmarkLongString(b *testing.B) {
	p := builtInParser(b)
	for _, kind := range [][2]string{{"authors", "Hardy, G. H., "}, {"citations", turing + " "}, {"links", "(www.a.example 10.1234/5 "}} {
		for _, size := range []int{16 << 10, 256 << 10} {
			text := strings.Repeat(kind[1], size/len(kind[1]))
			b.Run(fmt.Sprintf("%s/%dKiB", kind[0], size>>10), func(b *testing.B) {
				spent := cpuSeconds(b)
				for b.Loop() {
					p.Parse(text)
				}
				b.ReportMetric(1e9*(cpuSeconds(b)-spent)/float64(b.N*len(text)), "cpu-ns/byte")
			})
		}
	}
}

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
