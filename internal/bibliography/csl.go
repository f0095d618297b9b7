package bibliography

import (
	"encoding/json"
	"io"
	"regexp"

	"github.com/gleaner-project/gleaner/internal/warehouse"
)

// wordJoiner is invisible. CSL has no way to escape its syntax, so this breaks it.
const wordJoiner = "\u2060"

var (
	cslTag = regexp.MustCompile(`(?i)<(/?(?:i|b|sc|sub|sup|span)\b)`)
	// cslVariable is the start of a note that processors take for another field.
	cslVariable = regexp.MustCompile(`(^[\w-]+|\{):`)
)

type cslItem struct {
	ID             string    `json:"id"`
	Type           string    `json:"type"`
	Title          string    `json:"title"`
	Author         []cslName `json:"author,omitempty"`
	Editor         []cslName `json:"editor,omitempty"`
	ContainerTitle string    `json:"container-title,omitempty"`
	Issued         *cslDate  `json:"issued,omitempty"`
	Volume         string    `json:"volume,omitempty"`
	Issue          string    `json:"issue,omitempty"`
	Page           string    `json:"page,omitempty"`
	Publisher      string    `json:"publisher,omitempty"`
	PublisherPlace string    `json:"publisher-place,omitempty"`
	Note           string    `json:"note,omitempty"`
	DOI            string    `json:"DOI,omitempty"`
	Archive        string    `json:"archive,omitempty"`
	ArchiveID      string    `json:"archive_location,omitempty"`
	URL            string    `json:"URL,omitempty"`
}

type cslName struct {
	Family   string `json:"family,omitempty"`
	Given    string `json:"given,omitempty"`
	Particle string `json:"non-dropping-particle,omitempty"`
	Suffix   string `json:"suffix,omitempty"`
	Literal  string `json:"literal,omitempty"`
}

type cslDate struct {
	Parts [1][1]uint16 `json:"date-parts"`
}

// WriteCSL writes an array of CSL-JSON items.
func WriteCSL(out io.Writer, items []Item) error {
	list := make([]cslItem, len(items))
	for i, item := range items {
		list[i] = item.csl()
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(list)
}

func (item *Item) csl() cslItem {
	c := cslItem{
		ID: item.key, Type: item.genre.csl, Title: cslText(item.Title), Author: cslNames(item.Authors), Editor: cslNames(item.Editors),
		ContainerTitle: cslText(item.Venue), Volume: cslText(item.Volume), Issue: cslText(item.Issue),
		Page: cslText(pageRange.ReplaceAllString(item.Pages, "-")), Publisher: cslText(item.Publisher), PublisherPlace: cslText(item.Location),
		Note: cslVariable.ReplaceAllString(cslText(item.Note), "${1}"+wordJoiner+":"), DOI: cslText(item.DOI), URL: item.link(),
	}
	if item.Year > 0 {
		c.Issued = &cslDate{[1][1]uint16{{item.Year}}}
	}
	if item.ArxivID != "" {
		c.Archive, c.ArchiveID = "arXiv", item.ArxivID
	}
	if item.MoreAuthors && len(c.Author) > 0 {
		c.Author = append(c.Author, cslName{Literal: "others"})
	}
	return c
}

func cslText(text string) string {
	return cslTag.ReplaceAllString(oneLine(text), "<"+wordJoiner+"${1}")
}

func cslNames(names []warehouse.PersonName) (list []cslName) {
	for _, n := range names {
		if n.Given == "" {
			list = append(list, cslName{Literal: cslText(n.Particle + " " + n.Family + " " + n.Suffix)})
		} else {
			list = append(list, cslName{Family: cslText(n.Family), Given: cslText(n.Given), Particle: cslText(n.Particle), Suffix: cslText(n.Suffix)})
		}
	}
	return list
}
