package dataset

import (
	"net/url"
	"strings"
)

// SiteName is what a site's owner might be called on a shared server: the first label of its host.
func (e Example) SiteName() string {
	name, _, _ := strings.Cut(strings.TrimPrefix(e.Site, "www."), ".")
	return name
}

// Moved returns the page as it would be read if its site's root were base, such as https://cs.example.edu/~name/.
// The HTML is unchanged, so absolute links still lead to the old place, as after a careless move.
func (e Example) Moved(base string) (Example, error) {
	u, err := url.Parse(e.Page.URL)
	if err != nil {
		return Example{}, err
	}
	address := base
	if inner := strings.TrimPrefix(u.RequestURI(), "/"); inner != "" {
		address = strings.TrimSuffix(base, "/") + "/" + inner
	}
	moved, err := New(e.Source, address, e.ContentType, e.Body, e.Kind)
	moved.Site = e.Site
	return moved, err
}
