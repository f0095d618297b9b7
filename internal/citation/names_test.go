package citation

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// written shows each name as given/particle/family/suffix, without the empty parts at its end.
func written(names []Name) string {
	var texts []string
	for _, n := range names {
		texts = append(texts, strings.TrimRight(strings.Join([]string{n.Given, n.Particle, n.Family, n.Suffix}, "/"), "/"))
	}
	return strings.Join(texts, " | ")
}

func TestSplitNames(t *testing.T) {
	const both = "G. H.//Hardy | E.//Wright"
	for list, want := range map[string]string{
		"Hardy, G. H., Wright, E.":         both,
		"Hardy, G.H. & Wright, E":          both,
		"Hardy GH, Wright E.":              both,
		"Hardy G.H. Wright E.":             both,
		"Hardy, G.H. Wright, E.":           both,
		"G.H.Hardy and E . Wright":         both,
		"G. H. Hardy E. Wright":            both,
		"Hardy, G. H.; Wright, E.":         both,
		"Hardy, G. H., and E. Wright":      both,
		"G. H. Hardy – E. Wright":          both,
		"G. H. Hardy1,2*, E. Wright†":      both,
		"Hardy, G. H. und Wright, E., eds": both,

		"Jane Doe* (co-first author), Wei (Will) Zhang#":  "Jane//Doe | Wei//Zhang",
		"Doe, Jane, and Richard Roe":                      "Jane//Doe | Richard//Roe",
		"Doe, Jane M., Roe, Richard":                      "Jane M.//Doe | Richard//Roe",
		"García Márquez, Gabriel; Pinto Coelho, Ana Rita": "Gabriel//García Márquez | Ana Rita//Pinto Coelho",
		"García Márquez, Gabriel":                         "Gabriel//García Márquez",
		"Jane Doe, Akshima, Richard Roe":                  "Jane//Doe | //Akshima | Richard//Roe",
		"Aho, Sethi and Ullman":                           "//Aho | //Sethi | //Ullman",
		"Aho, Alfred and Sethi, Ravi":                     "Alfred//Aho | Ravi//Sethi",
		"Serre, J.-P., Kim, Y.-j., Manin, Yu. I.":         "J.-P.//Serre | Y.-j.//Kim | Yu. I.//Manin",
		"Serre J-P, O'Neil É":                             "J.-P.//Serre | É.//O'Neil",

		"Ada van der Berg and Coen De Wit":    "Ada/van der/Berg | Coen//De Wit",
		"van der Berg, A., Beethoven, L. van": "A./van der/Berg | L./van/Beethoven",
		"De Vos D, de la Torre JA":            "D.//De Vos | J. A./de la/Torre",
		"Bin Yu, Di Wang, Xiao Bin Li":        "Bin//Yu | Di//Wang | Xiao Bin//Li",

		"Guy L. Steele Jr. and John Roe III": "Guy L.//Steele/Jr. | John//Roe/III",
		"Guy Steele, Jr., John Roe":          "Guy//Steele/Jr. | John//Roe",
		"King, M. L., Jr., Roe, J.":          "M. L.//King/Jr. | J.//Roe",
		"King, Jr., M. L.":                   "M. L.//King/Jr.",
		"Lim A Jr, Smith JR":                 "A.//Lim/Jr | J. R.//Smith",

		"LI, Y., ZHANG, H. E.":          "Y.//LI | H. E.//ZHANG",
		"WEI LI, YU WANG":               "WEI//LI | YU//WANG",
		"SMITH JA, JONES B":             "J. A.//SMITH | B.//JONES",
		"J. LI and X. WU":               "J.//LI | X.//WU",
		"DUPONT Marie":                  "Marie//DUPONT",
		"DUPONT, Marie. MARTIN, Pierre": "Marie//DUPONT | Pierre//MARTIN",

		"王小明，李华、张三":                  "//王小明 | //李华 | //张三",
		"山田 太郎, 鈴木 花子":               "//山田 太郎 | //鈴木 花子",
		"김민수·이지은":                    "//김민수 | //이지은",
		"Wei Zhang 张伟, Jane Doe":     "Wei//Zhang | Jane//Doe",
		"Иванов И.И., Петров П.П.":   "И. И.//Иванов | П. П.//Петров",
		"Rene\u0301 Thom":            "René//Thom",
		"World Health Organization":  "//World Health Organization",
		"Office for Wool and Cotton": "//Office for Wool and Cotton",

		"J. Doe and the Sheep Collaboration": "J.//Doe | //the Sheep Collaboration",
		"":                                   "",
		"*, and ;":                           "",
	} {
		if names, etAl := SplitNames(list); written(names) != want || etAl {
			t.Errorf("%s\n got %s (cut short: %v)\nwant %s", list, written(names), etAl, want)
		}
	}
}

func TestSplitNamesNoticesAListCutShort(t *testing.T) {
	for _, list := range []string{
		"Doe, J., et al.", "J. Doe et al", "Doe J, et. al.", "J. Doe and others", "J. Doe, and 3 more authors", "Doe, J., …", "Doe, J. u.a.", "J. Doe [et al.]",
	} {
		if names, etAl := SplitNames(list); written(names) != "J.//Doe" || !etAl {
			t.Errorf("%s: got %s (cut short: %v)", list, written(names), etAl)
		}
	}
}

func TestSplitNamesReadsWhatAStyleWrites(t *testing.T) {
	person := rapid.Custom(func(t *rapid.T) Name {
		return Name{
			Given:    rapid.SampledFrom([]string{"A.", "B. C.", "J.-P.", "Ø."}).Draw(t, "given"),
			Particle: rapid.SampledFrom([]string{"", "", "van", "de la"}).Draw(t, "particle"),
			Family:   rapid.SampledFrom([]string{"Doe", "Li", "O'Neil", "Müller-Roe", "McCoy", "Le"}).Draw(t, "family"),
		}
	})
	styles := []func(Name) string{
		Name.String,
		func(n Name) string { return n.Particle + " " + n.Family + ", " + n.Given },
		func(n Name) string {
			return n.Particle + " " + n.Family + " " + strings.NewReplacer(".", "", " ", "").Replace(n.Given)
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		people, style := rapid.SliceOfN(person, 1, 6).Draw(t, "people"), styles[rapid.IntRange(0, len(styles)-1).Draw(t, "style")]
		list := style(people[0])
		for _, n := range people[1:] {
			list += rapid.SampledFrom([]string{", ", "; ", " and ", ", & "}).Draw(t, "separator") + style(n)
		}
		if got, _ := SplitNames(list); written(got) != written(people) {
			t.Errorf("%s\n got %s\nwant %s", list, written(got), written(people))
		}
	})
}

func TestEveryNameOfAMuddledListHasAFamilyName(t *testing.T) {
	words := append(strings.Fields("Doe Roe. WANG LI JR Jr. III G. GH J.-P. van De of Group and , , , ; & - . ( ) * 李 王小明 3rd al"), "\n", "\xff")
	rapid.Check(t, func(t *rapid.T) {
		names, _ := SplitNames(strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 12).Draw(t, "words"), " "))
		if slices.ContainsFunc(names, func(n Name) bool { return n.Family == "" }) {
			t.Errorf("got %+v", names)
		}
	})
}

func FuzzSplitNames(f *testing.F) {
	f.Add("King, Jr., M. L.; van der Berg AB & 王小明 (x) et al.")
	f.Add("Hardy, G.H. Wright, E., A. de, JR")
	f.Fuzz(func(t *testing.T, list string) {
		names, _ := SplitNames(list)
		for _, n := range names {
			if n.Family == "" {
				t.Errorf("%+v has no family name", n)
			}
		}
	})
}
