package profile_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/profile"
)

const home = "https://www.example.edu/people/17/"

func open(t testing.TB, cfg profile.Config) *profile.Reader {
	t.Helper()
	reader, err := profile.Open(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

func parse(t testing.TB, markup string) *page.Tree {
	t.Helper()
	tree, err := page.ParseTree(home, "text/html; charset=utf-8", []byte(markup))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func pageOf(name, body string) string {
	return "<title>" + name + "</title><h1>" + name + "</h1>" + body
}

func fieldsOf(p profile.Profile) string { return p.Name + " | " + p.Position + " | " + p.Affiliation }

// homepages also serve to fit small models.
var homepages = []struct{ about, markup, want string }{
	{"a card", pageOf("Ingrid Halvorsen", `<p>Associate Professor<br>Department of Geology<br>University of Northwick<br>Room 12`),
		"Ingrid Halvorsen | professor | University of Northwick"},
	{"an adviser's position", pageOf("Tomás Quiroga", `<p>Advised by Professor Helen Marsh, I am a third-year Ph.D. student at Eastfield University.`),
		"Tomás Quiroga | graduate | Eastfield University"},
	{"past positions", pageOf("Priya Raman", `<p>Until 2021 I was a PhD student at Westmoor University. I am now a postdoc in the School of Physics at the Northwick Institute of Technology.`),
		"Priya Raman | postdoc | Northwick Institute of Technology"},
	{"students' positions", pageOf("Daniel Okafor", `<p>I am looking for a PhD student and a postdoc!<p>Senior Lecturer, Eastfield University<h2>Students</h2><ul><li>Mei Lin, PhD student<li>Jan Novak, PhD student</ul>`),
		"Daniel Okafor | professor | Eastfield University"},
	{"a company", pageOf("Sara Lindqvist", `<p>I am a research scientist at Brightwater Robotics. I received my PhD from Westmoor University in 2019.`),
		"Sara Lindqvist | researcher | Brightwater Robotics"},
	{"an engineer", pageOf("Omar Haddad", `<p>I'm a software engineer at Google. Previously, I was a postdoc at Eastfield University.`),
		"Omar Haddad | other | Google"},
	{"only a degree", pageOf("Laura Bianchi", `<p>Ph.D., Westmoor University, 1998<p>I like knots and their invariants.`),
		"Laura Bianchi | unknown | "},
	{"a campus", pageOf("Kenji Mori", `<p>I am an assistant professor at the University of California, San Diego, where I study tides.`),
		"Kenji Mori | professor | University of California, San Diego"},
	{"a name only in the text", `<title>Home</title><h1>Welcome!</h1><p>Hi, I am Nadia Petrova, a PhD candidate at Eastfield University, working with Peter Holm.`,
		"Nadia Petrova | graduate | Eastfield University"},
	{"a department's page", `<title>Okonkwo, Grace | Faculty of Law | Eastfield University</title><nav><ul>` + strings.Repeat(`<li><a href="/x">Student Life</a>`, 200) +
		`</ul></nav><h1>Prof. Dr. Grace Okonkwo</h1><p>Professor of Maritime Law<p>Education: PhD, Westmoor University<footer>© 2024 Eastfield University</footer>`,
		"Grace Okonkwo | professor | Eastfield University"},
	{"capitals and particles", `<title>Pieter van der Meer's Home Page</title><h1>PIETER VAN DER MEER</h1><p>Postdoctoral fellow, Eastfield University`,
		"Pieter van der Meer | postdoc | Eastfield University"},
	{"German", pageOf("Jürgen Weiß", `<p>Ich bin Doktorand an der Universität Nordheim. Zuvor war ich Ingenieur bei Siemens.`),
		"Jürgen Weiß | graduate | Universität Nordheim"},
	{"French", pageOf("Hélène Marchand", `<p>Je suis maîtresse de conférences à l'Université de Valmont.`),
		"Hélène Marchand | professor | Université de Valmont"},
	{"Spanish", pageOf("Lucía Ferrer Ortega", `<p>Soy profesora titular en la Universidad de Montealto.`),
		"Lucía Ferrer Ortega | professor | Universidad de Montealto"},
	{"Chinese", `<title>王小明的个人主页</title><h1>王小明</h1><p>我是东湖大学计算机系博士生，导师是李大海教授。`,
		"王小明 | graduate | 东湖大学"},
	{"Russian", pageOf("Анна Соколова", `<p>Доцент<p>Северный Университет`), "Анна Соколова | professor | Северный Университет"},
	{"microdata", `<title>Home</title><div itemscope itemtype="https://schema.org/Person"><meta itemprop="name" content="Amara Diallo">` +
		`<meta itemprop="jobTitle" content="Assistant Professor"><meta itemprop="worksFor" content="Eastfield University"></div><p>Notes on tides.`,
		"Amara Diallo | professor | Eastfield University"},
	{"nobody's page", `<title>Opening Hours</title><h1>Opening Hours</h1><p>The reading room is open every day.`, " | unknown | "},
	{"an empty page", ``, " | unknown | "},
}

func TestReadsOwnerPositionAndAffiliation(t *testing.T) {
	reader := open(t, profile.Config{})
	for _, c := range homepages {
		if got := fieldsOf(reader.Read(parse(t, c.markup))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestReadsPastALongMenu(t *testing.T) {
	menu := strings.Repeat(`<li><h3><a href="/visit">Open Days</a></h3><p>Come and see where you could be living and studying for the next three years.`, 80)
	p := open(t, profile.Config{}).Read(parse(t, `<title>Helen Marsh | Example University</title><nav><ul>`+menu+
		`</ul></nav><main><h1>Dr Helen Marsh</h1><p>Helen Marsh is a Senior Lecturer at Example University.</main>`))
	if got := fieldsOf(p); got != "Helen Marsh | professor | Example University" {
		t.Errorf("got %s", got)
	}
}

func withJSONLD(t *testing.T, markup, data string) *page.Tree {
	t.Helper()
	return parse(t, `<script type="application/ld+json">`+data+`</script>`+markup)
}

func TestReadsJSONLD(t *testing.T) {
	reader := open(t, profile.Config{})
	p := reader.Read(withJSONLD(t, `<title>Home</title>`, `{"@graph": [{"@type": "WebSite", "name": "Tide Tables"}, {"@type": "ProfilePage", "mainEntity":
		{"@type": "Person", "name": "Amara Diallo", "jobTitle": "Postdoctoral Fellow", "worksFor": [{"name": "Eastfield University"}],
		"sameAs": ["https://orcid.org/0000-0002-1825-0097"]}}]}`))
	if fieldsOf(p) != "Amara Diallo | postdoc | Eastfield University" || p.ORCID == "" {
		t.Errorf("got %+v", p)
	}
	for _, depth := range []int{5000, 1_000_000} {
		deep := strings.Repeat("[", depth) + strings.Repeat("]", depth)
		if p := reader.Read(withJSONLD(t, pageOf("Amara Diallo", ""), deep)); p.Name != "Amara Diallo" {
			t.Errorf("beside JSON %d deep, got %+v", depth, p)
		}
	}
}

func TestKeepsOnlyTheOwnersRecords(t *testing.T) {
	const (
		orcid, dblp  = "https://orcid.org/0000-0002-1825-0097", "https://dblp.org/pid/00/0000-1"
		scholar      = "https://scholar.google.com/citations?user=AAAAAAAAAAAJ"
		otherScholar = "https://scholar.google.com/citations?user=BBBBBBBBBBBJ"
	)
	link := func(url, text string) string { return `<a href="` + url + `">` + text + `</a> ` }
	reader := open(t, profile.Config{})
	for _, c := range []struct{ about, body, want string }{
		{"canonical forms", link("http://orcid.org/0000-0002-1825-0097/", "<i></i>") + link("https://dblp.uni-trier.de/pid/00/0000-1.html", "DBLP") +
			link("https://scholar.google.co.uk/citations?hl=en&amp;user=AAAAAAAAAAAJ&amp;view_op=list_works", "Google Scholar"), orcid + dblp + scholar},
		{"an iD as text", "<p>ORCID: 0000-0002-1694-233x", "https://orcid.org/0000-0002-1694-233X"},
		{"a wrong checksum", link("https://orcid.org/0000-0002-1825-0098", "ORCID"), ""},
		{"look-alike hosts", link("https://orcid.org.example.com/0000-0002-1825-0097", "ORCID") + link("https://scholar.google.example.com/citations?user=AAAAAAAAAAAJ", "Scholar"), ""},
		{"an adviser's first", "I work with " + link(otherScholar, "Helen Marsh") + "<p>See " + link(scholar, "my profile"), scholar},
		{"authors", link(otherScholar, "H. Marsh") + link(scholar, "P. Raman") + link(dblp, "Marsh"), scholar},
		{"an icon after a co-author", "<p>Helen Marsh" + link(orcid, "<img src=id.png>"), ""},
		{"a student's", "<h2>Students</h2><p>Mei, since 2020 " + link(otherScholar, "Scholar"), ""},
		{"a name in the URL", link("https://dblp.org/pers/hd/m/Marsh:Helen", "dblp") + link("http://dblp.uni-trier.de/pers/hy/r/Raman:Priya.html", "dblp"),
			"https://dblp.org/pers/hd/r/Raman:Priya"},
		{"papers", link("https://dblp.org/rec/conf/x/Raman20.html", "dblp") + link(otherScholar+"&amp;citation_for_view=x", "Scholar"), ""},
	} {
		if p := reader.Read(parse(t, pageOf("Priya Raman", c.body))); p.ORCID+p.DBLP+p.Scholar != c.want {
			t.Errorf("%s: got %+v, want %q", c.about, p, c.want)
		}
	}
}

func TestPronounsComeFromThePageAndNeverFromTheName(t *testing.T) {
	on, off := open(t, profile.Config{Pronouns: true}), open(t, profile.Config{})
	for body, want := range map[string]string{
		`<p>I am NAME (She / Her), a geologist.`:                                             "she/her",
		`<p>Professor<p>they/them`:                                                           "they/them",
		`<p>Pronouns: he/him/his`:                                                            "he/him/his",
		`<p>Welcome. My pronouns are she/they.`:                                              "she/they",
		`<p>Dr. NAME is a professor at Eastfield University. Her research is on tides.`:      "she/her",
		`<p>NAME is a postdoc. Before that, he was a student.`:                               "he/him",
		`<p>NAME is a postdoc. They received their PhD in 2020.`:                             "they/them",
		`<p>I am a professor at Eastfield University.`:                                       "",
		`<p>NAME is a student advised by Helen Marsh. She is a great adviser.`:               "",
		`<p>NAME is a postdoc. He Wang is a colleague.`:                                      "",
		`<p>NAME is the author of two books. They are out of print.`:                         "",
		`<p>My student Helen Marsh (she/her) won a prize. She is the first to do so.`:        "",
		`<p>Helen Marsh<p>she/her`:                                                           "",
		`<p>Each student brings his/her own laptop.`:                                         "",
		`<p>NAME is a postdoc. He studies tides.<p>NAME is a postdoc. She studies the moon.`: "",
	} {
		for _, name := range []string{"Mary Jones", "John Jones", "Wei Zhang"} {
			tree := parse(t, pageOf(name, strings.ReplaceAll(body, "NAME", name)))
			if p := on.Read(tree); p.Pronouns != want || p.Name != name {
				t.Errorf("%s, %s: got %+v, want %q", name, body, p, want)
			}
			if got := off.Read(tree).Pronouns; got != "" {
				t.Errorf("%s: got %q without asking", body, got)
			}
		}
	}
}

func TestAlternates(t *testing.T) {
	p := open(t, profile.Config{}).Read(parse(t, `
		<link rel="canonical" href="https://raman.example.org/"><link rel="alternate" hreflang="en" href="index.html">
		<link rel="alternate" hreflang="de" href="de/"><link rel="alternate" hreflang="en" type="application/rss+xml" href="feed">
		<link rel="canonical" href="http://localhost:4000/">
		<a href="de/">Deutsch</a> <a href="zh.html">[中文]</a> <a href="https://mirror.example.net/raman/">Mirror</a>
		<a href="cv-fr.pdf">Français</a> <a href="https://language.example.com/">English</a> <a hreflang="fr" href="/news">Le Monde</a>`))
	if want := []string{"https://raman.example.org/", home + "de/", home + "zh.html", "https://mirror.example.net/raman/"}; !slices.Equal(p.Alternates, want) {
		t.Errorf("got %q, want %q", p.Alternates, want)
	}
}

// hostile returns pages that repeat something n times.
func hostile(n int) map[string]string {
	pages := map[string]string{}
	for about, piece := range map[string]string{
		"names": "Ada Lovelace ", "universities": "University of ", "titles": "professor, ", "lines": "<p>Ada Lovelace is a postdoc. She is.",
		"cards": `<div class="h-card"><b class="org">`, "records": `<a href="https://dblp.org/pid/1/2">Helen Marsh</a>`, "one word": "a-", "Chinese": "大学王",
	} {
		pages[about] = pageOf("Priya Raman", strings.Repeat(piece, n))
	}
	return pages
}

func FuzzRead(f *testing.F) {
	for _, c := range homepages {
		f.Add(c.markup)
	}
	for _, markup := range hostile(300) {
		f.Add(markup)
	}
	reader := open(f, profile.Config{Pronouns: true})
	f.Fuzz(func(t *testing.T, markup string) {
		tree := parse(t, markup)
		p := reader.Read(tree)
		if !slices.Contains(profile.Positions(), p.Position) || !utf8.ValidString(p.Name+p.Affiliation+p.Pronouns) || len(p.Name)+len(p.Affiliation) > 1000 {
			t.Errorf("got %+v", p)
		}
		if again := reader.Read(tree); !reflect.DeepEqual(p, again) {
			t.Errorf("got %+v, then %+v", p, again)
		}
	})
}

func TestWhatIsReadStandsOnThePage(t *testing.T) {
	reader := open(t, profile.Config{Pronouns: true})
	pieces := strings.Split(`Ada |Lovelace |A.|van |(|)|, |. |'s |-|@|/|I am |is |a |at |of |Dr. |professor |PhD |University |California|MIT |`+
		`She |she/her|2020 |王|小明|大学|教授|é|`+"\u0301"+`|ǅ|<h1>|</h1>|<br>|<p>|<b>|<li><a href="https://dblp.org/pid/1/2">|</a>`, "|")
	rapid.Check(t, func(r *rapid.T) {
		tree := parse(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 10, 80).Draw(r, "pieces"), ""))
		p := reader.Read(tree)
		for word := range strings.FieldsSeq(p.Name + " " + p.Affiliation) {
			if !strings.Contains(tree.Text, word) {
				r.Errorf("%q is not in %q", word, tree.Text)
			}
		}
	})
}

func BenchmarkReadHostile(b *testing.B) {
	reader := open(b, profile.Config{Pronouns: true})
	for _, n := range []int{1000, 100_000} {
		for about, markup := range hostile(n) {
			b.Run(fmt.Sprint(about, "/", n), func(b *testing.B) {
				tree := parse(b, markup)
				for b.Loop() {
					reader.Read(tree)
				}
			})
		}
	}
}
