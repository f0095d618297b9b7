package profile_test

import (
	"testing"

	"github.com/gleaner-project/gleaner/internal/profile"
	"github.com/gleaner-project/gleaner/internal/profile/labelled"
	"github.com/gleaner-project/gleaner/internal/testenv"
)

// BenchmarkRead reads one real homepage in each operation.
func BenchmarkRead(b *testing.B) {
	pages, err := labelled.ReadWeb(testenv.Shared(b, "data/web"), "dev")
	if err != nil {
		b.Fatal(err)
	}
	reader := open(b, profile.Config{Pronouns: true})
	for i := 0; b.Loop(); i++ {
		reader.Read(pages[i%len(pages)].Page)
	}
}
