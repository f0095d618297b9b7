package topics

import (
	"slices"
	"testing"

	"github.com/gleaner-project/gleaner/schemas"
)

func TestOnlyReplayAndShadowRecordsHaveKeysOfTheirOwn(t *testing.T) {
	for mode, suffix := range map[schemas.Mode]string{
		schemas.Mode_MODE_LIVE: "", schemas.Mode_MODE_IMPORT: "", schemas.Mode_MODE_REPLAY: " replay", schemas.Mode_MODE_SHADOW: " shadow",
	} {
		got := []string{
			Predictions.Record(&schemas.Prediction{Mode: mode, FetchId: "fetch", ModelVersion: "v1"}).Key,
			Links.Record(&schemas.PageLinks{Mode: mode, Url: "https://www.example.org/", FetchId: "fetch"}).Key,
			Papers.Record(&schemas.Paper{Mode: mode, Sha256: "hash", ModelVersion: "v1"}).Key,
			Profiles.Record(&schemas.Profile{
				Mode: mode, FetchId: "fetch", ProfileModelVersion: "a", PublicationsModelVersion: "b", CitationModelVersion: "c",
				Prediction: &schemas.Prediction{ModelVersion: "v1"},
			}).Key,
		}
		if want := []string{"fetch v1" + suffix, "example.org fetch" + suffix, "hash v1" + suffix, "fetch v1+a+b+c" + suffix}; !slices.Equal(got, want) {
			t.Errorf("%v: keys are %q, want %q", mode, got, want)
		}
	}
}
