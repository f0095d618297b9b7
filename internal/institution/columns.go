package institution

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/gleaner-project/gleaner/internal/lists"
)

// columns says where a row's values are. One that the list lacks is -1.
type columns struct {
	name, country int
	addresses     []int
	// ofPeople means that a row is a person, with an affiliation and a homepage.
	ofPeople bool
}

func (c columns) suffice() bool { return c.name >= 0 && len(c.addresses) > 0 }

func columnsNamed(header []string) columns {
	first := func(names ...string) int {
		for _, name := range names {
			if i := slices.Index(header, name); i >= 0 {
				return i
			}
		}
		return -1
	}
	c := columns{
		name: first("affiliation", "institution", "institutionname", "university", "universityname", "organisation", "organization",
			"name", "displayname"),
		country:  first("alphatwocode", "countrycode", "code", "country"),
		ofPeople: first("affiliation") >= 0 && first("name") >= 0,
	}
	for _, name := range []string{"domains", "domain", "webpages", "webpage", "url", "urls", "website", "homepage", "homepageurl", "link"} {
		if i := first(name); i >= 0 {
			c.addresses = append(c.addresses, i)
		}
	}
	return c
}

// columnsOf goes by the header, or else by what most of the first rows hold.
func columnsOf(table *lists.Table) (columns, error) {
	c := columnsNamed(table.Header)
	if table.Header == nil {
		sample := table.Rows[:min(len(table.Rows), 100)]
		holding := func(is func(cell string) bool) (found []int) {
			const widest = 20
			for column := range widest {
				others := slices.DeleteFunc(slices.Clone(sample), func(r lists.Row) bool { return is(r.Cell(column)) })
				if 2*len(others) < len(sample) {
					found = append(found, column)
				}
			}
			return found
		}
		c.addresses = holding(isAddress)
		if codes := holding(isCountryCode); len(codes) > 0 {
			c.country = codes[0]
		}
		switch names := holding(isName); {
		case len(names) == 1:
			c.name = names[0]
		case c.country == 0 && slices.Contains(names, 1) && slices.Contains(c.addresses, 2):
			c.name = 1 // the order of world-universities.csv, with columns of the user's after it
		}
	}
	if !c.suffice() {
		return c, errors.New(`cannot tell which columns hold the institution and its domain: head them, or name the JSON keys, "name" and "domain"`)
	}
	return c, nil
}

func isAddress(cell string) bool {
	_, err := lists.CleanURL(cell)
	return err == nil
}

func isCountryCode(cell string) bool {
	return len(cell) == 2 && !strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isName(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && !isCountryCode(cell) && !isAddress(cell)
}
