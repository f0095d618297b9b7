package citation

import "strings"

// Name is a person's name in parts. An organisation, or a name that cannot be parted, has only Family.
type Name struct {
	Given    string // names or initials
	Particle string // such as "van der"
	Family   string
	Suffix   string // such as "Jr."
}

// String returns the name as "Given Family".
func (n Name) String() string {
	return strings.Join(strings.Fields(n.Given+" "+n.Particle+" "+n.Family+" "+n.Suffix), " ")
}
