package weburl

import (
	"slices"
	"strings"
)

// maxSites bounds the folders, and the parameters, that a URL is looked for under. Homepages lie near the root.
const maxSites = 32

// Site is Key in lower case, since Contains ignores case.
func (s Scope) Site() string { return strings.ToLower(s.Key()) }

// OwnScope is ScopeOf, but for a homepage below the top of an account, which gets only its own part:
// /~lab/people/ada.html is one of many there.
func OwnScope(homepage string) Scope {
	scope := ScopeOf(homepage)
	p, ok := split(homepage)
	if !ok {
		return scope
	}
	path := p.scopePath()
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	depth := accountDepth(p.keyHost(), segments)
	if depth == 0 {
		return scope
	}
	if query := identifyingQuery(p.keyQuery()); query != "" && len(segments) > depth {
		scope.top, scope.query = path[:strings.LastIndexByte(path, '/')], query
	} else if own := trimGeneric(p.keyHost(), segments); len(own) > depth {
		scope.top = pageExtension.ReplaceAllString("/"+strings.Join(own, "/"), "")
	}
	return scope
}

// Sites returns the Site of each scope that could contain a URL, narrowest first. It lets a database find
// a page's homepage by equality. Of scopes with a query, it has the URL's own and those of one parameter.
func Sites(url string) []string {
	p, ok := split(url)
	if !ok {
		return nil
	}
	host, path := p.keyHost()+p.port, p.scopePath()
	var scopes []Scope
	for end := 0; end <= len(path) && len(scopes) < maxSites; end++ {
		if top := path[:end]; (end == len(path) || strings.IndexByte("/-_.", path[end]) >= 0) && !strings.HasSuffix(top, "/") {
			scopes = append(scopes, Scope{host: host, top: top, listing: staffFolder.MatchString(top[strings.LastIndexByte(top, '/')+1:])})
		}
	}
	picking := parameters(identifyingQuery(p.keyQuery()))
	for _, parameter := range picking[:min(len(picking), maxSites)] {
		scopes = append(scopes, Scope{host: host, top: path[:strings.LastIndexByte(path, '/')], query: parameter})
	}
	if len(picking) > 1 {
		scopes = append(scopes, OwnScope(url))
	}

	var sites []string
	for _, scope := range slices.Backward(scopes) {
		if scope.Contains(url) {
			sites = append(sites, scope.Site())
		}
	}
	return sites
}
