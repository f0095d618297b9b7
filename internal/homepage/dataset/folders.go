package dataset

import "fmt"

// Folders says where the public data sets are. Any of them may be empty.
type Folders struct{ Web, WebKB, Faculty, AMiner string }

// Read returns one split of every set. An error names the set's flag.
func (f Folders) Read(split string) ([]Example, error) {
	var all []Example
	for _, set := range []struct {
		source Source
		dir    string
		read   func(dir, split string) ([]Example, error)
	}{{Web, f.Web, ReadWeb}, {WebKB, f.WebKB, ReadWebKB}, {Faculty, f.Faculty, ReadFaculty}, {AMiner, f.AMiner, ReadAMiner}} {
		if set.dir == "" {
			continue
		}
		examples, err := set.read(set.dir, split)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", set.source, err)
		}
		all = append(all, examples...)
	}
	return all, nil
}

// From returns the examples of one source.
func From(source Source, examples []Example) []Example {
	return Only(examples, func(e Example) bool { return e.Source == source })
}
