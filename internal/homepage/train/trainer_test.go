package train

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/homepage/folded"
	"github.com/gleaner-project/gleaner/internal/homepage/model"
	"github.com/gleaner-project/gleaner/internal/homepage/token"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

func TestOnlyCombinedNetworksLearnWhatTakesBothInputs(t *testing.T) {
	for recipe, perfect := range map[string]bool{"combined": true, "url": false, "cnn-combined": true, "cnn-content": false} {
		m := fit(t, smallTrainer(t, recipe), Data{Train: sites(t, 0)})
		if got := measure(m, sites(t, 100)); (got.F1() == 1) != perfect {
			t.Errorf("%s: %+v", recipe, got)
		}
		if recipe != "combined" {
			continue
		}
		for _, e := range dataset.Only(sites(t, 100), func(e dataset.Example) bool { return !e.Homepage() }) {
			logits := must(folded.New(m, folded.Fastest()).Score([]model.Encoded{m.Encode(e.Page)}))(t)
			if got := m.OtherKind(logits[0]); got != e.Kind {
				t.Fatalf("%s is taken for %s", e.Page.URL, got)
			}
		}
	}
}

func TestThePapersVocabularies(t *testing.T) {
	var examples []dataset.Example
	for i := range 10 {
		address, text := fmt.Sprintf("https://example.edu/~user%d/notes/xyzzy/", i), "the logic 2021"
		if i < 2 {
			address += "rare/a-b"
		}
		if i < 9 {
			text += " seldom"
		}
		examples = append(examples, example(t, address, text, pagekind.Homepage))
	}
	trainer := Trainer{Dictionary: func(word string) bool { return word != "xyzzy" }}
	for i, want := range [][]string{{"<~>", "notes"}, {"logic"}} {
		if got := trainer.wordsFor(must(Recipe("cnn-combined"))(t).Branches[i], examples); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOneSitesWordsStayOutOfTheVocabulary(t *testing.T) {
	var examples []dataset.Example
	for i := range 10 {
		examples = append(examples,
			example(t, fmt.Sprintf("https://one.example.org/%d", i), "Okonkwo", pagekind.Blog),
			example(t, fmt.Sprintf("https://site%d.example.org/", i), "Publications", pagekind.Publications))
	}
	got := Trainer{Options: Options{MinSites: 5}}.wordsFor(model.Shape{Input: token.Text, MaxTokens: 9, Filters: 1}, examples)
	if want := []string{"<body>", token.Titled, "publi-", "publications"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGoingOnFromAModelKeepsWhatItKnewAndLearnsNewWords(t *testing.T) {
	trainer := smallTrainer(t, "combined")
	branches := trainer.Options.Branches
	trainer.Options.Branches = []model.Shape{branches[0], branches[2]} // Address and text compile in half the time.
	trainer.Start = must(trainer.Fit(t.Context(), Data{Train: sites(t, 0)}))(t)
	// These labels have no course and no inner page.
	var novel []dataset.Example
	for i := range 20 {
		novel = append(novel,
			example(t, fmt.Sprintf("https://site3%04d.example.org/", i), "<p>Curator of beetles", pagekind.Homepage),
			example(t, fmt.Sprintf("https://site4%04d.example.org/", i), "<p>Seller of bicycles", pagekind.NotHomepage))
	}
	trainer.Options = trainer.Options.ForFineTuning()
	trainer.Options.Steps, trainer.Options.Rate = 100, 0.004
	m := fit(t, trainer, Data{Train: novel})
	if onNew, onOld := measure(m, novel), measure(m, sites(t, 100)); onNew.F1() < 1 || onOld.F1() < 1 {
		t.Errorf("on the new pages %+v, on the old %+v", onNew, onOld)
	}
	if m.Provenance["start"] != model.Version(trainer.Start) || m.Threshold != 0.35 {
		t.Errorf("the threshold is %v, and the provenance %v", m.Threshold, m.Provenance)
	}
}

func TestAModelOfFormat1CanBeTrainedFurther(t *testing.T) {
	trainer := smallTrainer(t, "combined")
	trainer.Start = must(os.ReadFile("../model/testdata/format1.model"))(t)
	lead := func(m *model.Model) float64 {
		odds := logOdds(m, sites(t, 100))
		return odds[0] - odds[2] // of a homepage over a course
	}
	before, after := lead(must(model.Unmarshal(trainer.Start))(t)), lead(fit(t, trainer, Data{Train: sites(t, 0)}))
	if after < before+0.1 {
		t.Errorf("from %v to %v", before, after)
	}
}

// The labelled homepages all say "professor". Those of the pool say "chercheur" as well, and the dev ones only that.
func TestSelfTrainingLearnsFromThePoolWithoutReadingItsLabels(t *testing.T) {
	pages := func(count int, homepage, other string) (examples []dataset.Example) {
		for i := range count {
			examples = append(examples,
				example(t, fmt.Sprintf("https://a%d.example.org/", i), homepage, pagekind.Homepage),
				example(t, fmt.Sprintf("https://b%d.example.org/", i), other, pagekind.Other))
		}
		return examples
	}
	data := Data{
		Train: pages(20, "professor", "homework"),
		Pool:  pages(30, "professor chercheur", "homework devoirs"),
		Dev:   pages(10, "chercheur", "devoirs"),
	}
	for i := range data.Pool {
		data.Pool[i].Kind = pagekind.Homepage
	}
	trainer := smallTrainer(t, "cnn-content")
	trainer.Options.Rounds, trainer.Options.Branches[0].Width = 2, 1
	var f1 []float64
	trainer.AfterRound = func(_ int, file []byte) { f1 = append(f1, measure(must(model.Unmarshal(file))(t), data.Dev).F1()) }
	m := fit(t, trainer, data)
	if len(f1) != 3 || f1[0] > 0.7 || measure(m, data.Dev).F1() != 1 || m.Provenance["round"] != float64(slices.Index(f1, 1)) {
		t.Errorf("the rounds have F1 %v, and the result is of round %v", f1, m.Provenance["round"])
	}
}

func TestPseudoLabelsAreBalancedInBands(t *testing.T) {
	for name, c := range map[string]struct {
		pool  map[float64]int
		count int
		want  string
	}{
		"full bands": {
			map[float64]int{0: 90, 0.05: 9, 0.12: 9, 0.2: 9, 0.21: 9, 0.79: 9, 0.8: 9, 0.85: 9, 0.9: 9, 1: 90}, 16,
			"map[0:2 0.05:2 0.12:2 0.2:2 0.8:2 0.85:2 0.9:2 1:2]",
		},
		"thin bands":      {map[float64]int{0.01: 90, 0.17: 1, 0.82: 2, 0.99: 90}, 20, "map[0.01:9 0.17:1 0.82:2 0.99:8]"},
		"few homepages":   {map[float64]int{0.01: 90, 0.99: 3}, 20, "map[0.01:3 0.99:3]"},
		"nothing is sure": {map[float64]int{0.3: 9, 0.7: 9}, 20, "map[]"},
	} {
		var pool []dataset.Example
		var probabilities []float64
		for probability, count := range c.pool {
			for range count {
				pool, probabilities = append(pool, dataset.Example{Site: fmt.Sprint(probability)}), append(probabilities, probability)
			}
		}
		drawn := map[string]int{}
		for _, e := range pseudoLabels(pool, probabilities, c.count, rand.New(rand.NewPCG(1, 1))) {
			if drawn[e.Site]++; e.Homepage() != (e.Site >= "0.8") {
				t.Errorf("%s: %s is labelled %s", name, e.Site, e.Kind)
			}
		}
		if got := fmt.Sprint(drawn); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestCalibrationRecoversScaleAndShift(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, want := range []model.Calibration{{Scale: 0.3, Shift: -1}, {Scale: 1}, {Scale: 2, Shift: 1.5}} {
		odds, labels := make([]float64, 20_000), make([]bool, 20_000)
		for i := range odds {
			odds[i] = 4 * random.NormFloat64()
			labels[i] = random.Float64() < want.Probability(odds[i])
		}
		got := calibration(odds, func(i int) bool { return labels[i] })
		if !(math.Abs(got.Scale/want.Scale-1) < 0.1 && math.Abs(got.Shift-want.Shift) < 0.15) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if got := calibration([]float64{-9, -8, 8, 9}, func(i int) bool { return i > 1 }); !(math.Abs(got.Scale-1) < 0.1) {
		t.Errorf("a few well-parted pages give %+v", got)
	}
}

func TestSourcesHaveTheirSharesAndSitesTheRootOfTheirSize(t *testing.T) {
	examples := []dataset.Example{
		{Site: "small", Source: dataset.Web}, {Site: "home", Source: dataset.Web, Kind: pagekind.Homepage},
		{Site: "dated", Source: dataset.WebKB}, {Site: "dated home", Source: dataset.WebKB, Kind: pagekind.Homepage},
	}
	for range 9 {
		examples = append(examples, dataset.Example{Site: "large", Source: dataset.Web})
	}
	o := Options{Shares: map[dataset.Source]float64{dataset.Web: 0.8, dataset.WebKB: 0.2}, HomepageShare: 0.25}
	for i := range examples {
		examples[i].Page = &page.Page{}
	}
	const draws = 20_000
	s, random, shares := must(newSampler(examples, o))(t), rand.New(rand.NewPCG(1, 1)), map[string]float64{}
	for range draws {
		shares[s.draw(random).Site] += 1.0 / draws
	}
	for site, want := range map[string]float64{"home": 0.2, "small": 0.15, "large": 0.45, "dated": 0.15, "dated home": 0.05} {
		if math.Abs(shares[site]-want) > 0.015 {
			t.Errorf("%s has %.2f of the draws, want %.2f", site, shares[site], want)
		}
	}
}

func TestPseudoLabelsWeighByTheirNumber(t *testing.T) {
	examples := append(sites(t, 0), dataset.Example{Source: pseudoLabelled, Kind: pagekind.Homepage}, dataset.Example{Source: pseudoLabelled})
	all := weights(examples, must(Recipe("combined"))(t))
	if guessed := all[60] + all[61]; math.Abs(guessed-2.0/60) > 1e-9 {
		t.Errorf("2 guesses weigh %v beside 60 labels", guessed)
	}
}

func TestVariationsLeaveTheExampleAsItWas(t *testing.T) {
	const html = `<h1>Research</h1><a href="/">Home</a><a href="teaching.html">Teaching</a><p>I am a professor`
	e := example(t, "https://okonkwo.example.org/", html, pagekind.Homepage)
	e.Source = dataset.Web
	before, v, random := fmt.Sprint(*e.Page), &variable{Example: e}, rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	for range 1000 {
		got := must(Recipe("combined"))(t).Variation.apply(v, []string{"/talks/"}, random)
		if links := got.page.Links; strings.Contains(got.page.URL, "example.edu") {
			seen["moved with its links"] = seen["moved with its links"] || links[0].URL == got.page.URL
			seen["moved without"] = seen["moved without"] || links[0].URL == origin(got.page.URL)+"/"
		}
		seen["translated"] = seen["translated"] || got.page.Headings[0] != "Research"
		seen["template"] = seen["template"] || got.kind == pagekind.Other
		seen["buried"] = seen["buried"] || got.kind == pagekind.PersonalSubpage && strings.HasSuffix(got.page.URL, "/talks/")
		seen["portfolio"] = seen["portfolio"] || got.kind == pagekind.Portfolio && !strings.Contains(got.page.Text, "professor")
		seen["lab"] = seen["lab"] || got.kind == pagekind.Lab && strings.Contains(got.page.Text, "we are")
		if strings.Contains(fmt.Sprint(*got.page), "invalid") {
			t.Fatalf("a placeholder is left in %v", *got.page)
		}
	}
	if got := fmt.Sprint(seen); strings.Count(got, "true") != 7 || fmt.Sprint(*e.Page) != before {
		t.Errorf("saw %s, and the example is now %v", got, *e.Page)
	}
}
