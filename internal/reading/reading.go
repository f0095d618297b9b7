// Package reading reads a page with all the models that say whose it is and what it lists.
package reading

import (
	"github.com/gleaner-project/gleaner/internal/citation"
	"github.com/gleaner-project/gleaner/internal/institution"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/profile"
	"github.com/gleaner-project/gleaner/internal/publist"
	"github.com/gleaner-project/gleaner/internal/weburl"
	"github.com/gleaner-project/gleaner/schemas"
)

// Config names a Reader's files. An empty model is the built-in one.
type Config struct {
	ProfileModel, PublicationsModel, CitationModel string
	// Institutions are lists of institutions and their domains.
	Institutions []string
	// Pronouns asks for those that a page uses for its owner.
	Pronouns bool
}

// Reader reads pages. It is safe for concurrent use.
type Reader struct {
	profiles     *profile.Reader
	lists        *publist.Finder
	citations    *citation.Parser
	institutions *institution.List
}

// Open loads the models and the lists.
func Open(config Config) (_ *Reader, err error) {
	var r Reader
	if r.profiles, err = profile.Open(profile.Config{Model: config.ProfileModel, Pronouns: config.Pronouns}); err != nil {
		return nil, err
	}
	if r.lists, err = publist.Open(config.PublicationsModel); err != nil {
		return nil, err
	}
	if r.citations, err = citation.Open(config.CitationModel); err != nil {
		return nil, err
	}
	if r.institutions, err = institution.Load(config.Institutions...); err != nil {
		return nil, err
	}
	return &r, nil
}

// Read returns all that a page says, and nothing of how it was fetched. It fails only if the URL is not valid.
func (r *Reader) Read(url, contentType string, body []byte) (*schemas.Profile, error) {
	tree, err := page.ParseTree(url, contentType, body)
	if err != nil {
		return nil, err
	}
	owner := r.profiles.Read(tree)
	host, _ := r.institutions.Of(weburl.Host(url))
	read := &schemas.Profile{
		Url:                 url,
		ProfileModelVersion: r.profiles.Version(), PublicationsModelVersion: r.lists.Version(), CitationModelVersion: r.citations.Version(),
		Name: owner.Name, Position: owner.Position, Affiliation: owner.Affiliation, Institution: host.Name, Country: host.Country,
		Orcid: owner.ORCID, Dblp: owner.DBLP, Scholar: owner.Scholar, Pronouns: owner.Pronouns, Alternates: owner.Alternates,
	}
	for _, entry := range r.lists.Entries(tree) {
		read.Publications = append(read.Publications, publicationOf(url, entry, r.citations.ParseStyled(entry.Text, marksOf(entry))))
	}
	return read, nil
}
