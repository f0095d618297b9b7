package citation

import "strings"

// SplitNames parts a list of authors or editors into people, and reports whether it is cut short, as by "et al.".
func SplitNames(list string) (names []Name, etAl bool) {
	list, _, etAl = strings.Cut(list, "et al")
	for part := range strings.SplitSeq(strings.ReplaceAll(list, " and ", ","), ",") {
		if words := strings.Fields(part); len(words) > 0 {
			names = append(names, Name{Given: strings.Join(words[:len(words)-1], " "), Family: words[len(words)-1]})
		}
	}
	return names, etAl
}
