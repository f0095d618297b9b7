package profile

import (
	"fmt"

	"github.com/gleaner-project/gleaner/internal/modelfile"
	"github.com/gleaner-project/gleaner/internal/tagger"
)

const (
	task   = "profiles"
	format = 1
	// featureSet names the lexicon, candidates and features that a model's weights are for. Once released, they stay.
	featureSet = "profile-1"
)

type header struct {
	Features string `json:"features"`
}

type model struct {
	people                   *tagger.Model
	owners, posts, employers ranker
}

func (m *model) encode() ([]byte, error) {
	payload := m.people.Append(nil)
	for _, r := range []ranker{m.owners, m.posts, m.employers} {
		payload = r.append(payload)
	}
	return modelfile.Seal(task, format, header{featureSet}, payload)
}

func decodeModel(file []byte) (*model, error) {
	var h header
	_, payload, err := modelfile.Open(file, task, format, &h)
	if err != nil {
		return nil, err
	}
	if h.Features != featureSet {
		return nil, fmt.Errorf("its features, %.40q, are a later Gleaner's: upgrade, or train the model again", h.Features)
	}
	m := new(model)
	if m.people, payload, err = tagger.Decode(payload); err != nil {
		return nil, err
	}
	if len(m.people.Labels()) != 2 {
		return nil, modelfile.ErrDamaged
	}
	for _, r := range []*ranker{&m.owners, &m.posts, &m.employers} {
		if *r, payload, err = decodeRanker(payload); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Decode returns a Reader, which records no pronouns, for the content of a model file.
func Decode(file []byte) (*Reader, error) {
	m, err := decodeModel(file)
	if err != nil {
		return nil, err
	}
	return &Reader{model: m, version: modelfile.Version("profile", file)}, nil
}
