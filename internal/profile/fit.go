package profile

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/tagger"
	"github.com/gleaner-project/gleaner/internal/textmatch"
)

// Source says how far an example's labels can be trusted.
type Source int

// The sources. Only Web has every label, so only there does an empty one mean that the page states nothing.
const (
	Web Source = iota
	WebKB
	Faculty
	AMiner
	sources = iota
)

// Example is a page with its labels.
type Example struct {
	Page   *page.Tree
	Source Source
	// Position is one of Positions, or outside Web any title, such as "Senior Lecturer".
	Name, Position, Affiliation string
}

// Corpus is what a model is fitted to.
type Corpus struct {
	Examples []Example
	// Names are more people's.
	Names []string
}

// Fit returns a model file. The same corpus and seed give the same file.
func Fit(ctx context.Context, corpus Corpus, seed uint64) ([]byte, error) {
	if !slices.ContainsFunc(corpus.Examples, func(e Example) bool { return e.Name != "" }) {
		return nil, errors.New("no page to learn from has its owner's name as a label")
	}
	f := fitting{examples: corpus.Examples, random: rand.New(rand.NewPCG(seed, 0))}
	for _, e := range corpus.Examples {
		f.documents = append(f.documents, newDocument(e.Page))
	}
	var err error
	f.people, err = tagger.Train(ctx, f.phrases(corpus.Names), tagger.Options{
		Labels: []string{"other", "person"}, Seed: seed, Epochs: 5, Rate: 0.2, L2: 1, Dropout: 0.2, MinCount: 2, MinWeight: 0.02,
	})
	if err != nil {
		return nil, err
	}
	// Each stage learns from what those before it choose.
	for _, stage := range []func(){f.fitOwners, f.fitPosts, f.fitEmployers} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stage()
	}
	return f.encode()
}

type fitting struct {
	model
	examples  []Example
	documents []*document
	random    *rand.Rand
	// owned has each document's owner, once those can be chosen.
	owned []*name
}

// phrases sets names against ordinary words, parts of organisations' names, and names with such a word for a part.
// The names of the pages' owners are kept out: the ranker must learn how far to trust the tagger on names new to it.
func (f *fitting) phrases(names []string) []tagger.Example {
	var examples []tagger.Example
	add := func(label int, words ...string) {
		examples = append(examples, tagger.Example{Sequence: describePhrase(words), Allowed: tagger.Exactly([]int{label})})
	}
	var ordinary [][]string
	for _, d := range f.documents {
		for _, s := range d.sentences {
			for i := range s.tokens {
				plain := func(t token) bool { return t.shape == lower && len(t.folded) > 2 && !t.class.has(noName) }
				if a, b := s.at(i), s.at(i+1); plain(a) && plain(b) || a.shape == capital && b.shape == capital && s.at(i+2).class.has(organisation) {
					ordinary = append(ordinary, []string{a.folded, b.folded})
				}
			}
		}
	}
	ordinary = append(ordinary, []string{"home", "page"})
	some := func() []string { return ordinary[f.random.IntN(len(ordinary))] }
	for _, text := range slices.Concat(names, []string{"Ada Lovelace"}) {
		if family, given, turned := strings.Cut(text, ","); turned {
			text = given + " " + family
		}
		s := &sentence{text: text, tokens: tokenize(text, nil)}
		words := nameWords(span{s, 0, len(s.tokens)})
		if len(words) < 2 {
			continue
		}
		add(isPerson, words...)
		add(notPerson, some()...)
		switch f.random.IntN(6) {
		case 0:
			add(notPerson, append(slices.Clone(words), some()[1])...)
		case 1:
			add(notPerson, append([]string{some()[0]}, words...)...)
		case 2:
			add(notPerson, some()[0], some()[0], some()[1])
		case 3:
			add(isPerson, append(slices.Clone(words[1:]), words[0])...)
		}
	}
	return examples
}

// ask adds a page's question, unless its label is not among the candidates. It also adds the question without the
// sentences that answer it, since few labelled pages state nothing, and many that are read do.
func ask[Candidate candidate](questions []question, e Example, stated bool, all []Candidate, isRight func(Candidate) bool) []question {
	const weakWeight, noneWeight = 0.3, 0.15
	q := question{candidates: featuresOf(all), weight: 1, source: int(e.Source)}
	if e.Source != Web {
		q.weight = weakWeight
	}
	stating := map[*sentence]bool{}
	for _, c := range all {
		right := stated && isRight(c)
		if q.right = append(q.right, right); right {
			stating[c.statedIn()] = true
		}
	}
	if len(stating) > 0 || !stated && e.Source == Web {
		questions = append(questions, q)
	}
	if len(stating) > 0 && e.Source == Web {
		rest := slices.DeleteFunc(slices.Clone(all), func(c Candidate) bool { return stating[c.statedIn()] })
		questions = append(questions, question{candidates: featuresOf(rest), right: make([]bool, len(rest)), weight: noneWeight})
	}
	return questions
}

func (f *fitting) fitOwners() {
	var questions []question
	for i, e := range f.examples {
		isRight := func(n *name) bool { return textmatch.SamePerson(n.text, e.Name) }
		switch e.Source {
		case Web:
			questions = ask(questions, e, e.Name != "", f.names(f.documents[i], e.Page.URL), isRight)
			// Many URLs have only a number or a nickname, and many titles only the name of a site.
			questions = ask(questions, e, e.Name != "", f.names(f.documents[i], ""), isRight)
			body := *f.documents[i]
			body.sentences = slices.DeleteFunc(slices.Clone(body.sentences), func(s *sentence) bool { return s.line < 0 })
			questions = ask(questions, e, e.Name != "", f.names(&body, e.Page.URL), isRight)
		case WebKB:
			questions = ask(questions, e, true, f.names(f.documents[i], ""), func(n *name) bool { return isAccountOf(n, e.Page.URL) })
		default:
		}
	}
	f.owners = fitRanker(questions, f.random)
	for _, d := range f.documents {
		f.owned = append(f.owned, f.owner(d))
	}
}

// isAccountOf reports whether a URL has a folder such as ~lovelace or ~alovelace.
func isAccountOf(n *name, url string) bool {
	return slices.ContainsFunc(strings.Split(url, "/")[1:], func(folder string) bool {
		folder = fold(folder)
		return len(folder) > 3 && (folder == n.family() || folder == n.given()[:1]+n.family())
	})
}

func (f *fitting) fitPosts() {
	var questions []question
	for i, e := range f.examples {
		position := e.Position
		if titles := findTitles(tokenize(position, nil)); len(titles) > 0 && !slices.Contains(Positions(), position) {
			position = titles[0].position
		}
		questions = ask(questions, e, position != Unknown, posts(f.documents[i], f.owned[i]), func(p post) bool {
			// A weak label is known from elsewhere, and the page may have the title only as somebody else's.
			return p.position == position && (e.Source == Web || !stanceAt(p.sentence, p.from).class.has(cues&^presentCue))
		})
	}
	f.posts = fitRanker(questions, f.random)
}

func (f *fitting) fitEmployers() {
	var questions []question
	for i, e := range f.examples {
		if e.Affiliation == "" && e.Source != Web {
			continue
		}
		d, owner := f.documents[i], f.owned[i]
		all := employers(d, owner, f.post(d, owner))
		if e.Source == Faculty {
			// Its people are all at universities, which is no evidence against companies.
			all = slices.DeleteFunc(all, func(c employer) bool {
				return !slices.Contains([]string{"university", "institute", "unit"}, kindOf(c.span))
			})
		}
		label, _, _ := strings.Cut(e.Affiliation, " (")
		tokens := tokenize(label, nil)
		key := keyOf(span{&sentence{tokens: tokens}, 0, len(tokens)})
		questions = ask(questions, e, e.Affiliation != "", all, func(c employer) bool { return c.key == key })
	}
	f.employers = fitRanker(questions, f.random)
}
