package registry

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/gleaner-project/gleaner/schemas"
)

// Version describes a model.
type Version struct {
	Version string `json:"version"`
	Role    Role   `json:"role"`
	// BuiltIn means that it came with Gleaner, in this release or an earlier one.
	BuiltIn bool `json:"built_in"`
	// AddedAt is zero for a model that is not registered.
	AddedAt    time.Time      `json:"added_at,omitzero"`
	Author     string         `json:"author"`
	Note       string         `json:"note"`
	Threshold  float64        `json:"threshold"`
	SHA256     string         `json:"sha256"`
	TrainedOn  string         `json:"trained_on"`
	Provenance map[string]any `json:"provenance"`
}

// List describes the registered models, oldest first, and the built-in one. It reads none of their files.
func (r *Registry) List(ctx context.Context) ([]Version, error) {
	state, err := r.State(ctx)
	if err != nil {
		return nil, err
	}
	var versions []Version
	for _, entry := range state.entries {
		versions = append(versions, state.describe(entry))
	}
	if state.entry(state.builtIn) == nil {
		file, err := check(r.builtIn)
		if err != nil {
			return nil, err
		}
		versions = append(versions, state.Describe(file))
	}
	return versions, nil
}

// Describe describes a model, registered or not.
func (s *State) Describe(file File) Version {
	if entry := s.entry(file.Version); entry != nil {
		return s.describe(entry)
	}
	return s.describe(newEvent(schemas.ModelEvent_ACTION_ADD, file, By{}))
}

func (s *State) describe(entry *schemas.ModelEvent) Version {
	v := Version{
		Version: entry.GetVersion(), Role: s.Role(entry.GetVersion()), BuiltIn: entry.GetBuiltIn() || entry.GetVersion() == s.builtIn,
		Author: entry.GetAuthor(), Note: entry.GetNote(), Threshold: entry.GetThreshold(), SHA256: entry.GetSha256(),
	}
	if entry.GetHappenedAt() != nil {
		v.AddedAt = entry.GetHappenedAt().AsTime()
	}
	if json.Unmarshal([]byte(entry.GetProvenance()), &v.Provenance) == nil {
		v.TrainedOn = trainedOn(v.Provenance)
	}
	return v
}

// trainedOn sums up a model's data. The first release recorded only the number of pages.
func trainedOn(provenance map[string]any) string {
	if summary, ok := provenance["trained_on"].(string); ok {
		return summary
	}
	if pages, ok := provenance["pages"].(float64); ok {
		return fmt.Sprintf("%.0f pages", pages)
	}
	return ""
}
