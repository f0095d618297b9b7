package datafolder

import (
	"slices"
	"strings"
	"testing"
)

func TestRowsAsWindowsSavesThem(t *testing.T) {
	for _, text := range []string{"\ufeff1\r\n\r\n2\r\n", "\xff\xfe1\x00\n\x002\x00"} {
		var got []int
		err := Decode(strings.NewReader(text), func(row int) error {
			got = append(got, row)
			return nil
		})
		if err != nil || !slices.Equal(got, []int{1, 2}) {
			t.Errorf("%q gave %v and %v", text, got, err)
		}
	}
}
