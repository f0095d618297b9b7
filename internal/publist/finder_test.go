package publist_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/publist"
)

const address = "https://okonkwo.example.org/"

func parse(tb testing.TB, body string) *page.Tree {
	tb.Helper()
	t, err := page.ParseTree(address, "text/html; charset=utf-8", []byte(body))
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

func builtIn(tb testing.TB) *publist.Finder {
	tb.Helper()
	f, err := publist.Open("")
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

const top = `<title>Mira Okonkwo</title><h1>Mira Okonkwo</h1><p>I am a lecturer at Example University, where I study rivers.</p>`

var papers = []struct{ title, authors, venue string }{
	{"Sediment transport in braided rivers", "Mira Okonkwo, Jonas Weber and Li Na", "Journal of River Studies 12(3), 2024"},
	{"A Bayesian view of flood frequency", "Tomás Reyes and Mira Okonkwo", "Proceedings of the Conference on Hydrology, 2022"},
	{"Measuring bank erosion from the air", "Mira Okonkwo and Aiko Tanaka", "Water Research Letters, 2021"},
}

// list writes the papers, with $T, $A and $V for their parts and $N for their numbers.
func list(item string) (items []string) {
	for i, p := range papers {
		items = append(items, strings.NewReplacer("$T", p.title, "$A", p.authors, "$V", p.venue, "$N", fmt.Sprint(i+1)).Replace(item))
	}
	return items
}

func homepage(around, item string) string {
	return top + "<h2>Publications</h2>" + fmt.Sprintf(around, strings.Join(list(item), ""))
}

func texts(entries []publist.Entry) (found []string) {
	for _, e := range entries {
		found = append(found, e.Text)
	}
	return found
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ around, item, want string }{
		"unclosed items":   {"<ol>%s</ol>", `<li>$A. $T. <i>$V</i>. [<a href=$N.pdf>pdf</a>] [<a href=c>code</a>]`, "$A. $T. $V."},
		"numbers":          {"%s", `<p>[$N] $A, “$T”, $V. <b>(Best Paper Award)</b>`, "$A, “$T”, $V."},
		"breaks":           {"<p>%s</p>", `<b>$T</b><br>$A<br>$V<br><a href=p>PDF</a> | <a href=s>Slides</a><br><br>`, "$T\n$A\n$V"},
		"single breaks":    {"<p>%s</p>", `$A: $T. $V<br>`, "$A: $T. $V"},
		"one line":         {"<p>%s</p>", `[$N] $A. $T. $V. `, "$A. $T. $V."},
		"definitions":      {"<dl>%s</dl>", `<dt><a href=p>$T</a><dd>$A<dd>$V`, "$T\n$A\n$V"},
		"columns":          {"<table>%s</table>", `<tr><td>$N<td>$A<td>$T<td>$V<td><a href=p>pdf</a>`, "$A\n$T\n$V"},
		"headings":         {"%s", `<h3><a href=p>$T</a></h3><p>$A</p><p>$V</p>`, "$T\n$A\n$V"},
		"no authors":       {"<ul>%s</ul>", `<li><a href=p>$T</a>, $V.</li>`, "$T, $V."},
		"co-authors only":  {"<ul>%s</ul>", `<li><i>$T</i> (with Jonas Weber), $V.</li>`, "$T (with Jonas Weber), $V."},
		"leading venue":    {"<ul>%s</ul>", `<li>[RIVERS'24] $A. $T. $V.</li>`, "[RIVERS'24] $A. $T. $V."},
		"thumbnail, blurb": {"<table>%s</table>", `<tr><td><img src=t.png><td><a href=p><b>$T</b></a><br>$A<br><em>$V</em><br><a href=p>project page</a> / <a href=a>arXiv</a><p>We show that it can be done with less.</p>`, "$T\n$A\n$V"},
		"hidden blocks": {"%s", `<div><div>$T</div><div>$A</div><div>$V</div><div><a>Abs</a> <a>Bib</a></div>
			<div hidden><p>We study how rivers move, and we find that they do so faster than was thought.</p></div>
			<div hidden><pre>@article{k$N, title = {$T}, author = {$A}, journal = {$V}}</pre></div></div>`, "$T\n$A\n$V"},
	} {
		t.Run(name, func(t *testing.T) {
			got := texts(builtIn(t).Entries(parse(t, homepage(c.around, c.item))))
			if want := list(c.want); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestLookAlikesAreNotPublications(t *testing.T) {
	for name, section := range map[string]string{
		"talks": `<h2>Invited talks</h2><ul><li>Mira Okonkwo. Why rivers wander. Conference on Hydrology, Lisbon, June 2023.
			<li>Mira Okonkwo. Floods and forecasts. Geography Seminar, Northern University, 2022.</ul>`,
		"theses": `<h2>Theses supervised</h2><ul><li>Jonas Weber. Gravel bars in alpine streams. Example University, 2023.
			<li>Li Na. Remote sensing of deltas. Example University, 2021.</ul>`,
		"own thesis": `<ul><li>Mira Okonkwo. The shape of river beds. PhD thesis, Example University, 2015.</ul>`,
		"patents":    `<p><b>Patents</b></p><ul><li>Mira Okonkwo and Li Na. A gauge for muddy water. US Patent 1,234,567, 2020.</ul>`,
		"news": `<h2>News</h2><ul><li>May 2024: “Sediment transport in braided rivers” with Jonas Weber accepted at Journal of River Studies.
			<li>March 2022: Our paper on flood frequency will appear in the Proceedings of the Conference on Hydrology.</ul>`,
		"teaching": `<h2>Teaching</h2><ul><li>Introduction to Fluvial Processes, with Tomás Reyes. Example University, Fall 2023.</ul>`,
		"readings": `<h2>Recommended reading</h2><ul><li>Paul Stone and Eva Brook. Principles of open channel flow. Example Press, 1999.</ul>`,
	} {
		t.Run(name, func(t *testing.T) {
			if got := builtIn(t).Entries(parse(t, top+section)); len(got) > 0 {
				t.Errorf("alone: got %q", texts(got))
			}
			got := texts(builtIn(t).Entries(parse(t, homepage("<ul>%s</ul>", "<li>$A. $T. $V.")+section)))
			if !slices.Equal(got, list("$A. $T. $V.")) {
				t.Errorf("after a list: got %q", got)
			}
		})
	}
}

func TestThesesAndPatentsInsideAListAreLeftOut(t *testing.T) {
	for item, kept := range map[string]bool{
		"The shape of river beds. PhD thesis, Example University, 2015.":         false,
		"The shape of river beds. Ph.D. Dissertation, Example University, 2015.": false,
		"The shape of river beds (Master’s thesis). Example University, 2012.":   false,
		"A gauge for muddy water. U.S. Patent 1,234,567, 2020.":                  false,
		"Against the equilibrium thesis. Journal of River Studies, 2019.":        true,
		"Patent citations in hydrology. Journal of River Studies, 2018.":         true,
		"On deltas. Journal of River Studies, 2017. [<a href=t.pdf>thesis</a>]":  true,
	} {
		entries := builtIn(t).Entries(parse(t, homepage("<ul>%s<li>Mira Okonkwo. "+item+"</ul>", "<li>$A. $T. $V.")))
		if (len(entries) == len(papers)+1) != kept || len(entries) < len(papers) {
			t.Errorf("%s: got %q", item, texts(entries))
		}
	}
}

func TestPagesWithNoListYieldNone(t *testing.T) {
	for _, body := range []string{"", "<p>", top, top + "<h2>Publications</h2><p>See my <a href=s>Google Scholar profile</a>.</p>"} {
		if got := builtIn(t).Entries(parse(t, body)); got != nil {
			t.Errorf("%q: got %q", body, texts(got))
		}
	}
}

func TestEntriesKeepTheirOwnLinks(t *testing.T) {
	const thumbnail, labels = `<a href=/$N.png><img src=t.png></a>`, `[<a href=/$N.pdf>pdf</a>]`
	for name, c := range map[string]struct{ around, item string }{
		"rows":       {"<table>%s</table>", "<tr><td>" + thumbnail + "<td>$T<br>$A<br>$V<br>" + labels},
		"items":      {"<ul>%s</ul>", "<li>" + thumbnail + "$A. $T. $V. " + labels},
		"breaks":     {"<div>%s</div>", thumbnail + " $A. $T. $V. " + labels + "<br>"},
		"paragraphs": {"%s", "<p>" + thumbnail + "$A. $T. $V.</p><p>" + labels + "</p>"},
		"icons":      {"<ul>%s</ul>", "<li>" + thumbnail + "$A. $T. $V. <a href=/$N.pdf title=pdf><i class=icon></i></a> <a href=#top></a>"},
	} {
		t.Run(name, func(t *testing.T) {
			entries := builtIn(t).Entries(parse(t, homepage(c.around, c.item)+`<p>Here is my <a href=/cv.pdf>CV</a>.</p>`))
			if len(entries) != len(papers) {
				t.Fatalf("got %q", texts(entries))
			}
			for i, e := range entries {
				want := []publist.Link{{URL: fmt.Sprint(address, i+1, ".png")}, {URL: fmt.Sprint(address, i+1, ".pdf"), Anchor: "pdf"}}
				if !slices.Equal(e.Links, want) {
					t.Errorf("entry %d has %v", i+1, e.Links)
				}
			}
		})
	}
}

func TestALoneEntryTakesNoLinksOfThePage(t *testing.T) {
	entries := builtIn(t).Entries(parse(t, top+`<h2>Publications</h2><p>Also on <a href=/dblp>DBLP</a>.</p><ul><li>`+
		list("$A. $T. $V. <a href=/1.pdf>pdf</a>")[0]+`</ul><p><a href=/cv.pdf>Download</a></p>`))
	if len(entries) != 1 || !slices.Equal(entries[0].Links, []publist.Link{{URL: address + "1.pdf", Anchor: "pdf"}}) {
		t.Errorf("got %+v", entries)
	}
}

func TestSectionsYearsAndMarks(t *testing.T) {
	entries := builtIn(t).Entries(parse(t, top+`<h2>Journal articles</h2><h3>2024</h3>
		<div><h4>Rivers that braid</h4><p><b>Mira Okonkwo</b> and Li Na</p><p><i>Journal of River Studies</i> 12(3)</p></div>
		<div><h4>A Bayesian view of flood frequency</h4><p>Tomás Reyes and Mira Okonkwo</p><p>Water Research Letters 4(1)</p></div>
		<h2>Preprints</h2><ul><li>1. Mira Okonkwo and Aiko Tanaka. <a href=/e>Measuring bank erosion from the air</a>. Submitted.</ul>`))
	var got []string
	for _, e := range entries {
		got = append(got, fmt.Sprintf("%s, %d", e.Section, e.Year))
		for _, m := range e.Marks {
			got = append(got, fmt.Sprintf("%s %t %t %t", e.Text[m.Start:m.End], m.Bold, m.Italic, m.Link))
		}
	}
	want := []string{
		"Journal articles, 2024", "Rivers that braid true false false", "Mira Okonkwo true false false", "Journal of River Studies false true false",
		"Journal articles, 2024", "A Bayesian view of flood frequency true false false",
		"Preprints, 0", "Measuring bank erosion from the air false false true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAColumnOfYearsDatesItsRows(t *testing.T) {
	entries := builtIn(t).Entries(parse(t, homepage("<table>%s</table>", "<tr><td>201$N<td>$A. $T. Water Research Letters.")))
	if len(entries) != len(papers) {
		t.Fatalf("got %q", texts(entries))
	}
	for i, e := range entries {
		if year := 2011 + i; e.Year != year && !strings.HasPrefix(e.Text, fmt.Sprint(year)) {
			t.Errorf("got %+v", e)
		}
	}
}

func longList(count int, item string) string {
	return top + "<h2>Publications</h2><ol>" + strings.Repeat(list(item)[0], count)
}

const longItem = "<li><a href=p>$T</a><br>$A<br><i>$V</i> [<a href=p.pdf>pdf</a>]"

func TestALongListIsReadWhole(t *testing.T) {
	entries := builtIn(t).Entries(parse(t, longList(5000, longItem)))
	if got := slices.Compact(texts(entries)); len(entries) != 5000 || !slices.Equal(got, list("$T\n$A\n$V")[:1]) {
		t.Errorf("got %d entries: %.300q", len(entries), got)
	}
}

func TestTextPastTheLimitIsLeftOut(t *testing.T) {
	body := homepage("<ul>%s</ul>", "<li>$A. $T. $V.")
	entries := builtIn(t).Entries(parse(t, body+"<p>"+strings.Repeat("x", 4<<20)+"</p>"+body))
	if len(entries) != len(papers) {
		t.Errorf("got %d entries", len(entries))
	}
}

func FuzzEntries(f *testing.F) {
	f.Add(homepage("<ul>%s</ul>", longItem))
	f.Add(homepage("<table>%s</table>", "<tr><td><a href=x><img></a><td>2020<td>[$N] $A. $T. $V. (<a href=y>pdf</a>) <a href=z></a>"))
	f.Add(homepage("%s", "[$N] $A. “$T” $V. ") + "<h1>2020</h1>论文<p>@a{<b>[</b>")
	finder := builtIn(f)
	f.Fuzz(func(t *testing.T, body string) {
		tree := parse(t, body)
		var end publist.Position
		for _, s := range finder.Find(tree) {
			if s.Empty() || s.From.Compare(end) < 0 {
				t.Fatalf("%v follows %v", s, end)
			}
			end = s.To
		}
		entries := finder.Entries(tree)
		for _, e := range entries {
			if e.Text == "" || !strings.Contains(tree.Text, e.Text) {
				t.Fatalf("%q is not on the page", e.Text)
			}
			end := 0
			for _, m := range e.Marks {
				if m.Start < end || m.End <= m.Start || m.End > len(e.Text) {
					t.Fatalf("%q has the marks %v", e.Text, e.Marks)
				}
				end = m.End
			}
		}
		if !reflect.DeepEqual(entries, finder.Entries(tree)) {
			t.Fatal("a second reading differs")
		}
	})
}

// BenchmarkEntries shows that time goes with a page's length: each page has the same MB/s at both sizes.
func BenchmarkEntries(b *testing.B) {
	finder := builtIn(b)
	for _, c := range []struct{ name, item string }{
		{"list", longItem},
		{"one-line", "[$N] $A. $T. $V. [<a href=p>pdf</a>] "},
		{"nested", "<div><b><font>$T<br>$A<br><a href=p>$V"},
		{"headings", "<h2>2020</h2><h3>Papers</h3><h4>$T</h4>"},
		{"labels", "[<a href=p>pdf</a>] <a href=p></a>"},
	} {
		for _, count := range []int{500, 5000} {
			body := longList(count, c.item)
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(body)))
				for b.Loop() {
					finder.Entries(parse(b, body))
				}
			})
		}
	}
}
