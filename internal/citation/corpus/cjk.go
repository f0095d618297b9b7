package corpus

import (
	"strings"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// script has what is needed to imitate references in Chinese, Japanese or Korean, of which the labelled ones have few.
// The words are random characters: what a parser learns from them is the layout.
type script struct {
	first, count                   int // the range of its characters
	spaced                         bool
	families                       string
	ordinal, volume, issue, serial string
}

var scripts = []script{
	{0xac00, 11172, true, "김이박최정강조윤장임한오서신권황안송류전홍", "제", "권", "호", "연구 학회지 논문지 논총 학보"},
	{0x4e00, 6000, false, "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林", "第", "卷", "期", "学报 研究 杂志 科学"},
	{0x4e00, 6000, false, "田山中佐鈴高伊渡小加吉松井木", "第", "巻", "号", "学会誌 論文誌 研究 紀要"},
}

func (w *writer) characters(s script, count int) string {
	runes := make([]rune, count)
	for i := range runes {
		runes[i] = rune(s.first + w.IntN(s.count))
	}
	return string(runes)
}

func (w *writer) phrase(s script) string {
	words := make([]string, 3+w.IntN(8))
	for i := range words {
		words[i] = w.characters(s, 2+w.IntN(4))
	}
	if w.chance(0.3) {
		words[len(words)/2] += w.pick(":", ":", ",", " -")
	}
	if s.spaced {
		return strings.Join(words, " ")
	}
	return strings.Join(words, "")
}

func (w *writer) cjkEntry() {
	s := scripts[max(0, w.IntN(len(scripts)+1)-1)]
	names := make([]string, 1+w.IntN(2)*w.IntN(5))
	for i := range names {
		names[i] = w.pick(strings.Split(s.families, "")...) + w.characters(s, 2-w.IntN(5)/4)
	}
	w.field(citation.Author, strings.Join(names, w.pick(", ", ", ", ",", "·", "、")))
	if w.chance(0.5) {
		w.bracketedYear()
	}
	separator := w.pick(", ", ". ")
	quotes := [][2]string{{"", separator}, {"", separator}, {"'", ",' "}, {"“", "”, "}, {"「", "」, "}, {"", "[J]. "}}[w.IntN(6)]
	w.put(separator + quotes[0])
	w.field(citation.Title, w.phrase(s))
	w.put(quotes[1])
	w.venue(w.characters(s, 2+w.IntN(5)) + w.pick(strings.Fields(s.serial)...))
	w.put(", ", ", ", " ")
	if w.chance(0.3) && w.year != "" {
		w.dated()
		w.put(", ")
	}
	style := [][3]string{{"", "(", ")"}, {s.ordinal, s.volume + w.pick(", ", " ", "") + s.ordinal, s.issue}, {"", s.volume + " ", s.issue}}[w.IntN(3)]
	w.put(style[0])
	w.field(citation.Volume, w.number(1, 60))
	w.put(style[1])
	w.field(citation.Issue, w.number(1, 12))
	w.put(style[2] + w.pick(", pp.", ", ", ": "))
	w.field(citation.Pages, w.pages())
	w.finalYear()
	w.put(".")
}
