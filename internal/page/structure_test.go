package page

import (
	"slices"
	"testing"
)

func TestHeadingsDescriptionAndMailLink(t *testing.T) {
	p, err := Parse("https://okonkwo.example.org/", "text/html", []byte(`
		<meta property="og:description" content=" Assistant  professor "><meta name="Description" content="second">
		<h2>News</h2><h1>Mira <b>Okonkwo</b></h1><h3><img src="a.png"></h3><h5>small print</h5><h4>2025</h4>
		<a href="MAILTO:mira@example.org">write</a>`))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(p.Headings, []string{"News", "Mira Okonkwo", "2025"}) || p.Description != "Assistant professor" || !p.HasMailLink {
		t.Errorf("got %q, %q, %v", p.Headings, p.Description, p.HasMailLink)
	}
}
