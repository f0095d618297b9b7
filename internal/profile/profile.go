// Package profile reads who a page belongs to: the owner's name, position, affiliation and identifiers.
package profile

import "github.com/gleaner-project/gleaner/internal/page"

// Profile is what a page says of its owner. What it does not say is empty, but for Position.
type Profile struct {
	Name string
	// Position is professor, postdoc, graduate, researcher, other or unknown.
	Position string
	// Affiliation is the main current one, in the page's words.
	Affiliation string
	// ORCID, DBLP and Scholar are the canonical URLs of the owner's records.
	ORCID, DBLP, Scholar string
	// Pronouns are those that the page uses for its owner, such as "she/her". They are read only if Config asks.
	Pronouns string
	// Alternates are the URLs that the page gives as its translations and mirrors.
	Alternates []string
}

// Config chooses a Reader's model, and what it records.
type Config struct {
	// Model is a file from gleaner train profiles, or empty for the built-in model.
	Model    string
	Pronouns bool
}

// Reader reads profiles. It is safe for concurrent use.
type Reader struct{}

// Open loads the model.
func Open(Config) (*Reader, error) { return &Reader{}, nil }

// Version names the model.
func (r *Reader) Version() string { return "untrained" }

// Read returns the profile of any page, homepage or not.
func (r *Reader) Read(tree *page.Tree) Profile {
	return Profile{Name: tree.Heading, Position: "unknown"}
}
