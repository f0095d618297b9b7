package page

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gleaner-project/gleaner/internal/weburl"
)

// document is a page's tree, with a list of its landmarks that spares each question a walk of it.
type document struct {
	root      *html.Node
	landmarks []*html.Node
	base      *weburl.Base
}

// isLandmark is true of the elements that can be looked up. They always keep their attributes.
func isLandmark(a atom.Atom) bool {
	switch a {
	case atom.A, atom.Area, atom.Base, atom.Embed, atom.Frame, atom.H1, atom.H2, atom.H3, atom.H4, atom.Iframe,
		atom.Img, atom.Input, atom.Meta, atom.Object, atom.Script, atom.Title:
		return true
	default:
		return false
	}
}

// all returns the landmarks with any of the tags, in order.
func (d *document) all(tags ...atom.Atom) (found []*html.Node) {
	for _, n := range d.landmarks {
		if slices.Contains(tags, n.DataAtom) {
			found = append(found, n)
		}
	}
	return found
}

// having returns the landmarks with a tag and an attribute, in order.
func (d *document) having(tag atom.Atom, name string) []*html.Node {
	return slices.DeleteFunc(d.all(tag), func(n *html.Node) bool { return !has(n, name) })
}

func first(nodes []*html.Node) *html.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[0]
}

func has(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(n *html.Node, name string) string {
	if n != nil {
		for _, a := range n.Attr {
			if a.Key == name {
				return a.Val
			}
		}
	}
	return ""
}

func inside(n *html.Node, tag string) bool {
	for ancestor := range n.Ancestors() {
		if ancestor.Data == tag {
			return true
		}
	}
	return false
}
