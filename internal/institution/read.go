package institution

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
	"golang.org/x/text/unicode/norm"

	"github.com/gleaner-project/gleaner/internal/lists"
)

// listing is one address in one row.
type listing struct {
	Institution
	address string
}

// read returns a file's domains. Where one comes twice, the surer comes first.
func read(path string) ([]Institution, error) {
	table, err := lists.ReadTable(path, func(header []string) bool { return columnsNamed(header).suffice() })
	if err != nil {
		return nil, err
	}
	layout, err := columnsOf(&table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table.Name, err)
	}
	var listings []listing
	for _, row := range table.Rows {
		found, err := layout.listings(row)
		if err != nil {
			return nil, &lists.RowError{File: table.Name, Line: row.Line, Cause: err}
		}
		listings = append(listings, found...)
	}
	if len(listings) == 0 {
		return nil, fmt.Errorf("%s: no row has both a name and a domain or URL", table.Name)
	}
	if layout.ofPeople {
		return byMajority(listings), nil
	}
	// A college at example.edu/college does not own example.edu if the list has another that does.
	var owners, tenants []Institution
	for _, l := range listings {
		if address, err := url.Parse(l.address); err == nil && address.Host != "" && len(address.Path) > 1 {
			tenants = append(tenants, l.Institution)
		} else {
			owners = append(owners, l.Institution)
		}
	}
	return append(owners, tenants...), nil
}

// listings returns nothing for a row that lacks a name or an address, as some rows of all public lists do.
func (c columns) listings(row lists.Row) ([]listing, error) {
	if row.Err != nil {
		return nil, row.Err
	}
	name := strings.Join(strings.Fields(norm.NFC.String(row.Cell(c.name))), " ")
	if strings.ContainsRune(name, utf8.RuneError) {
		return nil, errors.New(`the name is not UTF-8: save the file as "CSV UTF-8"`)
	}
	country := row.Cell(c.country)
	if isCountryCode(country) {
		country = strings.ToUpper(country)
	}
	var found []listing
	for _, column := range c.addresses {
		for _, address := range addressesIn(row.Cell(column)) {
			if domain := hostOf(address); name != "" && strings.Contains(domain, ".") {
				found = append(found, listing{Institution{Name: name, Country: country, Domain: domain}, address})
			}
		}
	}
	return found, nil
}

// addressesIn splits a cell that holds several, as a JSON array or as text.
func addressesIn(cell string) []string {
	return strings.FieldsFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`[]"',;|`, r) })
}

// byMajority reads a list of people's homepages. A domain is an institution's if most of the homepages in it, and at
// least two, are of that institution's people: one alone may be left over from an earlier post.
func byMajority(listings []listing) []Institution {
	homepages, votes, seen := map[string]int{}, map[Institution]int{}, map[string]bool{}
	var candidates []Institution
	for _, l := range listings {
		domain, err := publicsuffix.EffectiveTLDPlusOne(l.Domain)
		if err != nil || seen[l.address] || isShared(l.Domain) {
			continue
		}
		l.Domain, seen[l.address] = domain, true
		homepages[domain]++
		if votes[l.Institution]++; votes[l.Institution] == 2 {
			candidates = append(candidates, l.Institution)
		}
	}
	return slices.DeleteFunc(candidates, func(c Institution) bool { return 2*votes[c] <= homepages[c.Domain] })
}
