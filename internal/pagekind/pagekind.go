// Package pagekind names the kinds of page that the classifier tells apart and that people label.
package pagekind

// Kind is what a page mainly is. The names are stored in topics and model files, so they never change.
type Kind string

// The kinds. docs/model.md defines them.
const (
	Homepage        Kind = "homepage"
	Publications    Kind = "publications"
	PersonalSubpage Kind = "personal-subpage"
	Lab             Kind = "lab"
	Course          Kind = "course"
	Event           Kind = "event"
	Project         Kind = "project"
	Blog            Kind = "blog"
	Portfolio       Kind = "portfolio"
	Directory       Kind = "directory"
	Other           Kind = "other"
)

// NotHomepage is the label of a page that is no homepage, and of which no more is known. No model predicts it.
const NotHomepage Kind = "not-homepage"

// All lists the kinds that a model can predict, Homepage first.
func All() []Kind {
	return []Kind{Homepage, Publications, PersonalSubpage, Lab, Course, Event, Project, Blog, Portfolio, Directory, Other}
}
