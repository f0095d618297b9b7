package corpus

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gleaner-project/gleaner/internal/citation"
)

// Labelled references are older than homepages, and seldom spell out names or use acronyms. These words fill that in.
var (
	acronyms = strings.Fields(`NeurIPS ICML ICLR CVPR ICCV ECCV AAAI IJCAI ACL EMNLP NAACL COLING KDD SIGIR WWW WSDM CIKM SIGMOD VLDB
		ICDE PODS CHI UIST CSCW UbiComp STOC FOCS SODA ICALP ESA SoCG LICS POPL PLDI OOPSLA ICFP CAV TACAS CONCUR ICSE FSE ASE
		OSDI SOSP NSDI EuroSys SIGCOMM INFOCOM MobiCom MobiSys SenSys CCS NDSS S&P CRYPTO Eurocrypt ISCA MICRO ASPLOS DAC ICRA IROS
		RSS CoRL CDC ICASSP Interspeech ISIT MICCAI AISTATS UAI COLT SIGGRAPH AAMAS RecSys MLSys JMLR TMLR TPAMI PNAS`)
	unpublished = strings.Split(`to appear|To appear|submitted|Submitted|Under review|under review|in preparation|In preparation|Preprint|`+
		`preprint|Manuscript|Working paper|Working Paper|forthcoming|Forthcoming|in press|Accepted|accepted|Under submission|`+
		`Revise and resubmit|Draft|Technical report|Work in progress|R&R`, "|")
	distinctions = strings.Split(`Oral|Spotlight|oral presentation|Poster|Best Paper Award|Distinguished Paper Award|Best Student Paper|`+
		`Honorable Mention|Acceptance rate: 19%|Short paper|Invited paper|Full version|Extended abstract|* equal contribution|`+
		`alphabetical order|to appear|in press|accepted|forthcoming|Impact factor 4.2|Highlight`, "|")
	syllables = strings.Fields(`xiao yu jia zi hao yi jun wei chen zhi ming wen xin hong jing yang ying qi tian shu rui ze yuan kai
		cheng guo hui jian lin long peng qing sheng tao xiang xu yan yun zhen feng han ning song hyun min seung jae woo young soo ji`)
	shortFamilies = strings.Fields(`Wang Li Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Gao Lin Luo Zheng Liang Xie
		Tang Song Han Feng Deng Cao Peng Tian Dong Pan Yuan Cai Jiang Yu Du Ye Lu Ding Ren Shen Yao Kim Lee Park Choi Nguyen Tran`)
	months = strings.Fields("January February March April May June July August September October November December")
)

// parts are the pieces that new citations are made of.
type parts struct {
	*rand.Rand
	given, families                           []string
	titles, recentTitles                      []string
	journals, meetings, locations, publishers []string
}

func collectParts(references, entries []citation.Example, random *rand.Rand) *parts {
	p := &parts{Rand: random}
	keep := func(list *[]string, value string, shortest int) {
		if len(value) >= shortest && len(value) < 200 {
			*list = append(*list, value)
		}
	}
	for _, e := range references {
		names, _ := citation.SplitNames(e.Field(citation.Author))
		for _, name := range names {
			if given, _, _ := strings.Cut(name.Given, " "); given != "" {
				keep(&p.families, strings.TrimSpace(name.Particle+" "+name.Family), 2)
				if !strings.Contains(given, ".") && given != strings.ToUpper(given) {
					keep(&p.given, given, 3)
				}
			}
		}
		keep(&p.titles, first(e, citation.Title), 15)
		keep(&p.locations, first(e, citation.Location), 4)
		keep(&p.publishers, first(e, citation.Publisher), 3)
		if venue := first(e, citation.Venue); isMeeting(venue) {
			keep(&p.meetings, venue, 10)
		} else if e.Field(citation.Volume) != "" {
			keep(&p.journals, venue, 4)
		}
	}
	for _, e := range entries {
		keep(&p.recentTitles, strings.ReplaceAll(first(e, citation.Title), "\n", " "), 10)
	}
	// Each counts once, however often it is cited.
	for _, list := range []*[]string{&p.given, &p.families, &p.journals, &p.meetings, &p.locations} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return p
}

func first(e citation.Example, field string) string {
	if at := slices.IndexFunc(e.Spans, func(s citation.Span) bool { return s.Field == field }); at >= 0 {
		return e.Text[e.Spans[at].Start:e.Spans[at].End]
	}
	return ""
}

func isMeeting(venue string) bool {
	return slices.ContainsFunc([]string{"Proc", "Conf", "Symp", "Workshop"}, func(word string) bool { return strings.Contains(venue, word) }) &&
		!strings.Contains(venue, "Acad")
}

func (p *parts) chance(probability float64) bool { return p.Float64() < probability }

// pick returns one of the choices, or nothing if there are none.
func (p *parts) pick(choices ...string) string {
	if len(choices) == 0 {
		return ""
	}
	return choices[p.IntN(len(choices))]
}

func (p *parts) number(least, most int) string { return fmt.Sprint(least + p.IntN(most-least+1)) }

func (p *parts) title() string {
	if len(p.recentTitles) > 0 && p.chance(0.25) {
		return p.pick(p.recentTitles...)
	}
	title := p.pick(p.titles...)
	if p.chance(0.08) { // after the name of a system
		title = p.pick(p.acronym(), p.pick(p.families...), p.pick(p.given...)+p.letter()+p.letter()) + ": " + title
	} else if p.chance(0.02) {
		title += "?"
	}
	if p.chance(0.35) {
		words := strings.Fields(title)
		for i, word := range words {
			if len(word) > 4 || len(word) == 4 && word != "with" && word != "from" {
				words[i] = capitalise(word)
			}
		}
		title = strings.Join(words, " ")
	}
	return title
}

func (p *parts) person() (given, family string) {
	if p.chance(0.3) || len(p.given) == 0 {
		return capitalise(p.pick(syllables...) + p.pick(p.pick(syllables...), p.pick(syllables...), "")), p.pick(shortFamilies...)
	}
	return p.pick(p.given...), p.pick(p.families...)
}

func (p *parts) letter() string { return string(rune('A' + p.IntN(23))) }

// acronym is as often made up as real, since most that a parser meets will be new to it.
func (p *parts) acronym() string {
	if p.chance(0.5) {
		return p.pick(acronyms...)
	}
	return p.pick("", "", "", "", "ACM ", "IEEE ") + p.pick("IC", "I", "A", "S", "") + p.letter() + p.letter() + p.pick(p.letter(), p.letter()+p.letter())
}

func (p *parts) date() string {
	month := p.pick(months...)
	return p.pick(month, month, month[:3], month[:3]+".") + p.pick(" ", " ", " ", " ", ", ", " "+p.number(1, 14)+"-"+p.number(15, 28)+", ")
}

func (p *parts) pages() string {
	start := 1 + p.IntN([]int{30, 400, 2000, 20000}[p.IntN(4)])
	return fmt.Sprint(start, p.pick("-", "–", "–", "--", " - "), start+1+p.IntN(30))
}

func (p *parts) arXivID() string {
	return fmt.Sprintf("%02d%02d.%05d", 15+p.IntN(12), 1+p.IntN(12), p.IntN(20000))
}

func (p *parts) doi() string {
	return "10." + p.number(1000, 9999) + "/" + p.pick("", "s", "j.", p.letter()+p.letter()+".") + p.number(100, 999999) + p.pick(".", "-") + p.number(1, 99999)
}

func initialOf(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return name[:size]
}

func capitalise(word string) string {
	return strings.ToUpper(initialOf(word)) + word[len(initialOf(word)):]
}
