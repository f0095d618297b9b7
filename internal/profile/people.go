package profile

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/personname"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

const maxNameWords = 5

// The labels of the tagger that tells people's names from other phrases.
const (
	notPerson = iota
	isPerson
)

// nameRuns returns the longest stretches of a sentence that are written like names.
func nameRuns(s *sentence) (runs []span) {
	// Some pages write their title or heading without capitals.
	anyCase := (s.place == inTitle || s.place == inH1) && !strings.ContainsFunc(s.text, unicode.IsUpper)
	fits := func(i int) bool {
		t := s.at(i)
		return (t.isProper() && t.shape != caseless || anyCase && t.isWord()) && !personname.IsTitle(t.folded) &&
			(!t.class.has(noName|titleWord|universityWord|instituteWord|unitWord) || t.shape == initial && t.end-t.start > 1)
	}
	for i := 0; i < len(s.tokens); i++ {
		if t := s.tokens[i]; t.shape == caseless && t.class == 0 && isChineseName(t.folded) {
			runs = append(runs, span{s, i, i + 1})
		}
		if !fits(i) {
			continue
		}
		run := span{s, i, i + 1}
		for next := run.to; next < len(s.tokens); next = run.to {
			if isNickname(s, next) {
				next += 3
			}
			for skipped := 0; skipped < 2 && s.at(next).shape == lower && !anyCase && personname.IsParticle(s.at(next).folded); skipped++ {
				next++
			}
			if !fits(next) {
				break
			}
			run.to = next + 1
		}
		if i = run.to - 1; run.to-run.from > 1 {
			runs = append(runs, run)
		}
	}
	return runs
}

func isNickname(s *sentence, i int) bool {
	return s.at(i).isSign(`("“`) && s.at(i+1).isProper() && s.at(i+2).isSign(`)"”`)
}

// isChineseName recognises a Chinese name by its length and a common family name.
func isChineseName(word string) bool {
	const families = "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯邓鄧曹彭曾肖田董袁潘蒋蔡余杜叶葉程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵万钱严武戴莫孔汤"
	length := utf8.RuneCountInString(word)
	return length >= 2 && length <= 3 && strings.ContainsRune(families, firstRune(word))
}

// nameWords returns the folded words of a name, without a nickname.
func nameWords(name span) (words []string) {
	for i := name.from; i < name.to; i++ {
		if isNickname(name.sentence, i) {
			i += 2
		} else if name.tokens[i].isWord() {
			words = append(words, name.tokens[i].folded)
		}
	}
	return words
}

// describePhrase gives the tagger a phrase's words and their spelling.
func describePhrase(words []string) *tagger.Sequence {
	s := new(tagger.Sequence)
	s.Next()
	s.AddInt("words", len(words))
	for i, word := range words {
		where := "middle"
		if i == 0 {
			where = "first"
		} else if i == len(words)-1 {
			where = "last"
		}
		s.Add("word", word)
		s.Add("word at", where, word)
		s.AddInt(where, min(len(word), 12))
		s.Add("prefix", word[:min(len(word), 4)])
		for n := 1; n <= min(len(word), 4); n++ {
			s.Add("suffix", where, word[len(word)-n:])
		}
		for at := 0; at+3 <= len(word); at++ {
			s.Add("letters", word[at:at+3])
		}
	}
	return s
}

// personOdds returns the log-odds that a phrase is a person's name. The tagger knows only the Latin script.
func (m *model) personOdds(words []string) int {
	if !unicode.Is(unicode.Latin, firstRune(words[0])) {
		return 1
	}
	const limit = 1e-6
	p := m.people.Marginals(describePhrase(words))[0]
	return int(math.Floor(math.Log((float64(p[isPerson]) + limit) / (float64(p[notPerson]) + limit))))
}
