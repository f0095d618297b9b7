package labelled

import (
	"fmt"
	"html"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gleaner-project/gleaner/internal/datafolder"
	"github.com/gleaner-project/gleaner/internal/page"
	"github.com/gleaner-project/gleaner/internal/profile"
)

// The pages of one university are alike, so only so many of each are taken.
const (
	mostWebKBPages = 50
	mostBios       = 12
)

// Extras says where the data sets are that were labelled for other ends. Any of them may be empty.
type Extras struct{ WebKB, Faculty, AMiner string }

// Read returns the train split of each. An error names the set's flag.
func (x Extras) Read() (profile.Corpus, error) {
	var c corpus
	for _, set := range []struct {
		flag, dir string
		read      func(dir string) error
	}{{"webkb", x.WebKB, c.readWebKB}, {"faculty", x.Faculty, c.readFaculty}, {"aminer", x.AMiner, c.readAMiner}} {
		if set.dir == "" {
			continue
		}
		if err := set.read(set.dir); err != nil {
			return profile.Corpus{}, fmt.Errorf("--%s: %w", set.flag, err)
		}
	}
	return c.Corpus, nil
}

type corpus struct{ profile.Corpus }

func (c *corpus) add(e profile.Example, url, markup string) {
	var err error
	// The sets have a few pages with ftp: or broken URLs, which are passed over.
	if e.Page, err = page.ParseTree(url, "text/html; charset=utf-8", []byte(markup)); err == nil {
		c.Examples = append(c.Examples, e)
	}
}

// readWebKB takes a page's class for its owner's position, or for a sign that it has no owner.
func (c *corpus) readWebKB(dir string) error {
	type row struct {
		URL, Split, HTML, Group string
		Class                   string `json:"source_label"`
	}
	positions, taken := map[string]string{"faculty": "professor", "student": "graduate"}, map[string]int{}
	return datafolder.Rows(filepath.Join(dir, "pages.jsonl.gz"), func(r row) error {
		ownerless := r.Class == "department" || r.Class == "project"
		if r.Split == "train" && (positions[r.Class] != "" || ownerless) && taken[r.Group+r.Class] < mostWebKBPages {
			taken[r.Group+r.Class]++
			c.add(profile.Example{Source: profile.WebKB, Position: positions[r.Class], Ownerless: ownerless}, r.URL, r.HTML)
		}
		return nil
	})
}

// readFaculty takes the directory that a biography was found in for its position and affiliation.
func (c *corpus) readFaculty(dir string) error {
	type row struct {
		URL, Split, Text, Group, University string
		Names                               []string
	}
	taken := map[string]int{}
	err := datafolder.Rows(filepath.Join(dir, "bios.jsonl.gz"), func(r row) error {
		if r.Split == "train" && taken[r.Group] < mostBios && strings.Contains(r.Text, r.University) {
			taken[r.Group]++
			c.add(profile.Example{Source: profile.Faculty, Position: "professor", Affiliation: r.University}, r.URL, html.EscapeString(r.Text))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return datafolder.Rows(filepath.Join(dir, "directories.jsonl.gz"), func(r row) error {
		if r.Split == "train" {
			c.Names = append(c.Names, r.Names...)
		}
		return nil
	})
}

// department is what AMiner's affiliations have before the institution.
var department = regexp.MustCompile(`^(?i:the )|^.*(Department|Dept|School|Group|Lab|Cent|Faculty|Division|Science|Engineering).*?(,| at|\n)\s+(the )?`)

// readAMiner takes a text's first tagged position and affiliation for the main ones.
func (c *corpus) readAMiner(dir string) error {
	type row struct {
		Split, Name, Text string
		Spans             []struct{ Type, Text string }
	}
	untokenise := strings.NewReplacer("Ph . D .", "Ph.D.", " . ", ". ", " , ", ", ", " - ", "-", " ' ", "'", " 's", "'s", "( ", "(", " )", ")")
	for _, file := range []string{"homepages-tagged", "homepages-tokenised", "biographies", "scholars"} {
		err := datafolder.Rows(filepath.Join(dir, file+".jsonl.gz"), func(r row) error {
			if r.Split != "train" {
				return nil
			}
			if r.Name != "" {
				c.Names = append(c.Names, r.Name)
			}
			e := profile.Example{Source: profile.AMiner}
			for _, s := range r.Spans {
				switch text := untokenise.Replace(s.Text); {
				case e.Position == "" && (s.Type == "position" || s.Type == "title"):
					e.Position = text
				case e.Affiliation == "" && (s.Type == "affiliation" || s.Type == "work_for"):
					if name := department.ReplaceAllString(text, ""); !strings.Contains(name, "Department") && !strings.Contains(name, "Group") {
						e.Affiliation = name
					}
				}
			}
			if e.Position != "" || e.Affiliation != "" {
				c.add(e, "http://example.org/", strings.ReplaceAll(untokenise.Replace(r.Text), "\n", "<br>"))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
