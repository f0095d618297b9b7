// Package profile reads who a page belongs to: the owner's name, position, affiliation and identifiers.
package profile

import (
	_ "embed"
	"fmt"
	"os"

	"github.com/gleaner-project/gleaner/internal/page"
)

//go:embed shipped.model
var shipped []byte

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
type Reader struct {
	model    *model
	version  string
	pronouns bool
}

// Open loads the model.
func Open(cfg Config) (*Reader, error) {
	file := shipped
	if cfg.Model != "" {
		var err error
		if file, err = os.ReadFile(cfg.Model); err != nil {
			return nil, fmt.Errorf("profile model: %w", err)
		}
	}
	r, err := Decode(file)
	if err != nil {
		return nil, fmt.Errorf("profile model %s: %w", cfg.Model, err)
	}
	r.pronouns = cfg.Pronouns
	return r, nil
}

// Version names the model by its hash.
func (r *Reader) Version() string { return r.version }

// Read returns the profile of any page, homepage or not.
func (r *Reader) Read(tree *page.Tree) Profile {
	d := newDocument(tree)
	owner := r.model.owner(d)
	held := r.model.post(d, owner)
	p := Profile{Position: Unknown, Affiliation: r.model.affiliation(d, owner, held), Alternates: alternates(d)}
	if held != nil {
		p.Position = held.position
	}
	if owner != nil {
		records := r.model.records(d, owner)
		p.Name, p.ORCID, p.DBLP, p.Scholar = owner.text, records[orcid], records[dblp], records[scholar]
		if r.pronouns {
			p.Pronouns = pronouns(d, owner)
		}
	}
	return p
}
