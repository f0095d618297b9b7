package train

import (
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/pagekind"
)

// A site that was moved carelessly stands here, until move gives it a place.
const (
	nowhere       = "https://moved.invalid"
	folderNowhere = nowhere + "/site"
)

// movedCarelessly returns the page in a folder of another server, with its absolute links unchanged.
func (e *variable) movedCarelessly() *page.Page {
	if e.carelesslyMoved == nil {
		e.carelesslyMoved = e.Page
		if moved, err := e.Moved(folderNowhere + "/"); err == nil {
			e.carelesslyMoved = moved.Page
		}
	}
	return e.carelesslyMoved
}

// move puts a page's site in a folder on an institution's server. Homepages in today's labelled data are
// nearly all at the root of a host; on the web at large many are not.
func move(p *page.Page, name string, random *rand.Rand) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	server := "https://" + pick("cs", "math", "people", "homepages", "web", "personal", "pages", "sites", "faculty", "ece",
		"engineering", "informatik", "www", "www", "www", "www") + ".example.edu"
	folder := "/" + pick("~", "~", "~", "~", "", "", "people/", "people/", "faculty/", "staff/", "users/", "home/", "homes/",
		"en/people/", "profile/", "person/", "members/", "team/", "view/", "site/", "perso/", "people/faculty/") + name

	from := origin(p.URL)
	if from == nowhere {
		from = folderNowhere
	}
	atRoot := p.URL == from+"/"
	rewriteURLs(p, strings.NewReplacer(from, server+folder, nowhere, server).Replace)
	if atRoot && random.IntN(10) == 0 {
		front := p.URL
		rename(p, front, strings.TrimSuffix(front, "/")+pick("/home", "/home.html", "/homepage.html", "/main.html", "/en/", "/index_en.html", ".html"))
	}
}

// dependsOnPlace reports whether a page of that kind might be a homepage if it were its site's front page.
func dependsOnPlace(kind pagekind.Kind) bool {
	return kind == pagekind.PersonalSubpage || kind == pagekind.Publications || kind == pagekind.NotHomepage
}

// rerootFolder gives a page's folder a host of its own, with the page in front.
func rerootFolder(p *page.Page, kind pagekind.Kind) {
	if dependsOnPlace(kind) {
		return
	}
	folder, file := path.Split(p.URL)
	name := strings.TrimPrefix(path.Base(folder), "~")
	if file != "" && !strings.HasPrefix(file, "index.") && !strings.HasPrefix(file, "home.") {
		name = strings.TrimPrefix(strings.TrimSuffix(file, path.Ext(file)), "~")
	}
	root := "https://" + name + ".example.org/"
	rename(p, p.URL, folder)
	rewriteURLs(p, strings.NewReplacer(folder, root).Replace)
}

func origin(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

func rename(p *page.Page, from, to string) {
	rewriteURLs(p, func(address string) string {
		if address == from {
			return to
		}
		return address
	})
}

func rewriteURLs(p *page.Page, rewrite func(string) string) {
	const read = 300 // The network reads no more links than this.
	p.URL, p.Links = rewrite(p.URL), slices.Clone(p.Links)
	for i := range p.Links[:min(len(p.Links), read)] {
		p.Links[i].URL = rewrite(p.Links[i].URL)
	}
}
