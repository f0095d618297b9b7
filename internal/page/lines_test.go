package page

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func outlineOf(n *html.Node) (outline string) {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			outline += child.Data
		} else {
			outline += child.Data + "(" + outlineOf(child) + ")"
		}
	}
	return outline
}

func treeOf(t *testing.T, body string) *Tree {
	t.Helper()
	tree, err := ParseTree("https://example.org/a/", "text/html; charset=utf-8", []byte(body))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestImpliedEndTags(t *testing.T) {
	for body, want := range map[string]string{
		"<ul><li>1<li><b>2<li><p>3<li>4</ul>":                 "ul(li(1)li(b(2))li(p(3))li(4))",
		"<ul><li>1<ol><li>2<li>3</ol><li>4":                   "ul(li(1ol(li(2)li(3)))li(4))",
		"<p>1<p>2<br>3<h2>4</h2>":                             "p(1)p(2br()3)h2(4)",
		"<dl><dt>1<dd>2<dd>3<dt>4":                            "dl(dt(1)dd(2)dd(3)dt(4))",
		"<table><tr><th>1<td><div>2<td>3<tr><td>4":            "table(tr(th(1)td(div(2))td(3))tr(td(4)))",
		"<table><tr><td><table><tr><td>1<td>2</table><td>3":   "table(tr(td(table(tr(td(1)td(2))))td(3)))",
		"<p><a href=x><div>a link keeps its blocks</div></a>": "p(a(div(a link keeps its blocks)))",
	} {
		if got := outlineOf(treeOf(t, body).Root); got != want {
			t.Errorf("%s gives %s, want %s", body, got, want)
		}
	}
}

func TestLinesLeadBackToTheirNodes(t *testing.T) {
	tree := treeOf(t, `<base href=/b/><div class=entry> Große <b>Flüs</b>se <br> 2024</div><script>x</script>end`)
	var got []string
	for _, line := range tree.Lines {
		for _, run := range line.Runs {
			got = append(got, attribute(line.Block, "class")+"/"+run.Node.Parent.Data+"/"+line.Text[run.Start:run.End])
		}
		got = append(got, "¶")
	}
	if got, want := strings.Join(got, " "), "entry/div/Große entry/b/Flüs entry/div/se ¶ entry/div/2024 ¶ //end ¶"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if url, err := tree.Resolve("c.pdf"); url != "https://example.org/b/c.pdf" {
		t.Errorf("got %s, %v", url, err)
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add("<title>T</title><ul><li>a <a href=x>b\u00AD</a><li>\u200B<td>c&nbsp;</p>d<pre>e\n f")
	f.Fuzz(func(t *testing.T, body string) {
		tree := treeOf(t, body)
		p, err := Parse(tree.URL, "text/html; charset=utf-8", []byte(body))
		if err != nil || !reflect.DeepEqual(p, tree.Page) {
			t.Fatalf("Parse gives %+v, %v, and ParseTree %+v", p, err, tree.Page)
		}
		var lines []string
		for _, line := range tree.Lines {
			lines = append(lines, line.Text)
			if line.Runs[0].Start != 0 || line.Runs[len(line.Runs)-1].End != len(line.Text) || strings.Contains(line.Text, "\n") {
				t.Fatalf("%q has the runs %v", line.Text, line.Runs)
			}
		}
		if strings.Join(lines, "\n") != p.Text {
			t.Fatalf("the lines %q are not the text %q", lines, p.Text)
		}
	})
}
