package publist

import (
	"strings"

	"github.com/gleaner-project/gleaner/internal/tagger"
)

// The word lists are part of format 1's features: a change to them needs a new format.

// sense is a set of things that a word hints at.
type sense uint32

const (
	senseFunction sense = 1 << iota
	senseProse
	senseVenue
	senseStatus
	senseLocator
	senseMonth
	senseLabel
	senseRemark
	senseThesis
	senseTalk
	sensePatent
	senseCareer
	senseCourse
	senseSubject
	senseByline
	senseParticle
	senseCount = iota
)

var senses = indexWords(map[sense]string{
	senseFunction: `a an the of for in on to at from via into over under through towards toward using without between
		und der die das des du et le les en el los y para por sur pour zur im`,
	senseProse: `i we our my me us you your he she his her they their this these here is are was were has have had will
		been am be can please also which that it its got`,
	senseVenue: `proceedings proc conference conf journal transactions trans symposium symp workshop letters lett
		annals ann acta review reviews rev bulletin magazine quarterly international intl annual acm ieee siam usenix
		springer elsevier wiley press publishers publishing verlag lncs lipics corr arxiv biorxiv medrxiv ssrn eprint findings
		nature plos pnas phys math comput sci res appl eng chem biol soc congress meeting revista zeitschrift revue
		neurips nips icml iclr aaai ijcai cvpr iccv eccv acl emnlp naacl coling kdd sigir sigmod vldb stoc focs soda
		aistats icra iros icassp interspeech infocom miccai wacv tmlr jmlr tpami`,
	senseStatus: `preprint preprints submitted submission appear appeared accepted forthcoming published manuscript
		revision revise resubmit preparation unpublished report`,
	senseLocator: `vol volume no pp pages issue eds ed editors chapter isbn issn edition`,
	senseMonth: `january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec`,
	senseLabel: `pdf ps dvi html bib bibtex cite citation code slides slide poster video videos talk paper link links url doi
		arxiv abs abstract project page website webpage homepage site demo data dataset datasets github blog post supp
		tex local copy supplementary supplement supplemental material materials appendix download preprint version full text fulltext
		extended source artifact tool software presentation openreview hal read more view details online available
		publisher replication errata erratum youtube media press model models repo techreport eprint postprint`,
	senseRemark: `award awards awarded best oral spotlight highlight distinguished outstanding honorable honourable mention
		winner finalist nominated nominee nomination prize acceptance rate ccf sci core rank ranking impact factor jcr
		q1 q2 q3 q4 if equal equally contribution contributions contributed corresponding alphabetical new top cited
		citations recipient featured covered coverage selected`,
	senseThesis: `thesis theses dissertation phd ph msc bsc master masters bachelor doctoral habilitation advisor advisors
		supervisor supervised advised thèse tesis`,
	senseTalk:   `talk talks seminar colloquium keynote invited tutorial lecture presented panel speaker contributed`,
	sensePatent: `patent patents inventor inventors`,
	senseCareer: `university institute department college school professor prof dr student intern internship postdoc
		fellow fellowship scholarship grant funded member chair reviewer committee organizer pc assistant present
		email office copyright pi funding nsf guest editor board`,
	senseCourse: `course homework exam assignment quiz reading readings week spring fall autumn winter summer semester instructor ta`,
	senseSubject: `learning neural network networks deep system systems model models data analysis theory graph graphs
		language large efficient fast robust search control design machine computer science research image visual vision
		algorithm algorithms method methods problem problems study survey approach based time social software security
		quantum online random linear optimal dynamic group groups space spaces policy human open world high low multi`,
	senseByline:   `and with by joint authors author coauthors al others`,
	senseParticle: `van von de der den da di del della la le dos bin ter el al`,
})

// topic is a set of things that a heading, an address or a class name says about what stands under it.
type topic uint32

const (
	topicPublications topic = 1 << iota
	topicResearch
	topicTalks
	topicTheses
	topicPatents
	topicNews
	topicTeaching
	topicReading
	topicPeople
	topicCareer
	topicSoftware
	topicAbout
	topicEvent
	topicUnfinished
	topicAbstract
	topicFrame
	topicCount = iota
)

// otherLists are of things that are often written like publications.
const otherLists = topicTalks | topicTheses | topicPatents | topicNews | topicTeaching | topicReading | topicPeople | topicCareer | topicEvent

var topics = indexWords(map[topic]string{
	topicPublications: `publication publications pub pubs publist paper papers preprint preprints article articles journal
		journals conference conferences proceedings manuscripts manuscript book books chapters monographs bibliography
		refereed reviewed published submitted reports workshop writings publikationen veröffentlichungen publicaciones
		publicações pubblicazioni publicaties publikacje prépublications artículos artigos публикации статьи 논문`,
	topicResearch: `research work works`,
	topicTalks: `talk talks presentation presentations seminar seminars poster posters tutorials keynotes lectures
		vorträge exposés charlas`,
	topicTheses:  `thesis theses dissertation dissertations thèse tesis`,
	topicPatents: `patent patents`,
	topicNews:    `news updates announcements blog posts media press coverage archive archives tags`,
	topicTeaching: `teaching course courses syllabus lecture homework assignments schedule week class classes notes lehre
		enseignement`,
	topicReading: `reading readings references textbook textbooks literature resources materials recommended suggested`,
	topicPeople:  `students student people members team alumni advising supervision supervised mentoring collaborators`,
	topicCareer: `awards award honors honours grants funding service services activities education experience employment
		committee committees reviewer reviewing editorial positions scholarships editorships refereeing memberships
		organization organisation organizing roles`,
	topicSoftware:   `software projects project code tools datasets portfolio`,
	topicAbout:      `about bio biography contact interests links misc miscellaneous`,
	topicEvent:      `program programme session speakers organizers dates call registration`,
	topicUnfinished: `progress preparation ongoing`,
	topicAbstract:   `abstract bibtex summary description excerpt tldr`,
	topicFrame:      `nav navbar menu footer sidebar`,
})

// unspacedTopics are looked for inside words, since Chinese and Japanese put no spaces between them.
var unspacedTopics = map[topic][]string{
	topicPublications: {"论文", "論文", "发表", "著作", "出版", "業績"},
	topicTalks:        {"报告", "講演"},
	topicPatents:      {"专利", "特許"},
	topicNews:         {"新闻", "动态"},
	topicTeaching:     {"教学", "课程"},
	topicCareer:       {"奖", "经历", "受賞"},
}

func indexWords[Set ~uint32](lists map[Set]string) map[tagger.Hash]Set {
	index := map[tagger.Hash]Set{}
	for set, words := range lists {
		for word := range strings.FieldsSeq(words) {
			index[tagger.HashLower(word)] |= set
		}
	}
	return index
}

func topicOf(text string) (found topic) {
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		found |= topics[tagger.HashLower(word)]
		if word[0] < 0xE3 { // the first byte of no Chinese or Japanese character
			continue
		}
		for t, parts := range unspacedTopics {
			for _, part := range parts {
				if strings.Contains(word, part) {
					found |= t
				}
			}
		}
	}
	return found
}

// hasSubjectEnding reports whether a word ends as technical terms do, and names seldom.
func hasSubjectEnding(word string) bool {
	if len(word) < 7 {
		return false
	}
	switch word[len(word)-3:] {
	case "ing", "ion", "ons", "ive", "ity", "ics", "ent", "nce", "ble", "ous", "cal", "nal", "ial", "ted", "ies", "ure", "ogy", "tic", "nts", "zed":
		return true
	default:
		return false
	}
}
