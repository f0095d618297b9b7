package personname_test

import (
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/personname"
)

func TestKey(t *testing.T) {
	for want, spellings := range map[string][]string{
		"jose garcia":   {"José García", "JOSE GARCIA", "García, José", "Prof. Dr. rer. nat. José M. García", "José García, Ph.D.", "Jose\u0301 García, Jr.", `José "Pepe" García`, "García, José Luis, PhD"},
		"weiming chen":  {"Wei-Ming Chen", "Weiming Chen (陈伟明)", "Weiming (William) CHEN", "陈伟明 Weiming Chen", "陈伟明（Weiming Chen）"},
		"lukasz orsted": {"Łukasz Ørsted", "A. Lukasz Orsted", "Lukasz Orsted 0001"},
		"sean oneil":    {"Seán O’Neil", "Sean O'Neil"},
		"анна петрова":  {"Анна Петрова", "Петрова, Анна Ивановна"},
		"陈伟明":           {"陈伟明", "陈 伟明"},
		"":              {"", "Dr.", "(123)"},
	} {
		for _, name := range spellings {
			if got := personname.Key(name); got != want {
				t.Errorf("Key(%q) = %q, want %q", name, got, want)
			}
		}
	}
}

func TestMatch(t *testing.T) {
	for want, pairs := range map[bool][]string{
		true: {
			"A. Lovelace = Ada Lovelace", "Lovelace, A. = Ada King Lovelace", "Lovelace A = Ada Lovelace", "Chen Weiming = Wei-Ming Chen",
			"W.-M. Chen = Wei-Ming Chen", "W.-M. Chen = Weiming Chen", "Wei Ming Chen = Weiming Chen", "Nguyen Van An = Van An Nguyen", "Jürgen Müller = Juergen Mueller",
			"Jürgen Müller = Jurgen Muller", "William Chen = Weiming (William) Chen", "陈伟明 = Weiming Chen (陈伟明)", "Eva Ruiz = Eva Ruiz-Soler",
			"Eva Ruiz Soler = Eva Ruiz-Soler", "J. Robert Hill = Robert Hill", "J. Robert Hill = John R. Hill", "Piet van Dam = Dam, Piet van", "Piet J. van Dam = Piet van Dam",
		},
		false: {
			"Ada Lovelace = Ralph Lovelace", "Lovelace = Ada Lovelace", "R. Lovelace = Ada Lovelace", "Wei Chen = Wei-Ming Chen", "Wei Chen = Weiming Chen",
			"Wei Li = L. Wei", "John A. Hill = John B. Hill", "Eva Ruiz = Eva Soler", "Wei-Ming Chen = Wei-Lun Chen", "陈伟明 = 陈伟", " = ", "Dr. = Prof.",
			"Ada L. = Ada Lovelace",
		},
	} {
		for _, pair := range pairs {
			a, b, _ := strings.Cut(pair, " = ")
			if personname.Match(a, b) != want || personname.Match(b, a) != want {
				t.Errorf("%s: want %v both ways", pair, want)
			}
		}
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("García, José (Pepe)", "J.-M. García 陈")
	f.Add("-, (a) de la", "\xff.- ,")
	f.Fuzz(func(t *testing.T, a, b string) {
		if personname.Match(a, b) != personname.Match(b, a) {
			t.Error("the order matters")
		}
		if personname.Match(a, a) != (personname.Key(a) != "") {
			t.Error("a name must match itself, and nothing else may")
		}
	})
}
