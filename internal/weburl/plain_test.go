package weburl

import (
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"pgregory.net/rapid"
)

var bases = []string{
	"http://example.org/a/b?c/d#e/f", "https://example.org", "http://jo:secret@EXAMPLE.org:80//a/", "https://example.org:8443/a/",
	"http://example.org/a;jsessionid=1/b", "http://example.org/é|/b/..", "http://[::1]/", "http://example.org./c:/",
}

// checkShortcut reports whether a link took the shortcut, and fails if the WHATWG parser then has another result.
func checkShortcut(t rapid.TB, base, ref string) bool {
	b, err := NewBase(base)
	if err != nil {
		return false
	}
	got, taken := parsePlain(b.join(ref))
	if want, err := parse(ref, b.url.Parse); taken && (err != nil || got != want) {
		t.Fatalf("%q on %q is %q, but the parser says %q, %v", ref, base, got, want, err)
	}
	got, absolute := parsePlain(ref)
	if want, err := parse(ref, whatwg.Parse); absolute && (err != nil || got != want) {
		t.Fatalf("%q is %q, but the parser says %q, %v", ref, got, want, err)
	}
	return taken
}

func TestOrdinaryLinksTakeTheShortcut(t *testing.T) {
	for _, ref := range []string{"papers/a.pdf", "/~jo/#top", "https://cs.example-1.edu", "http://example.org/get?id=7&utm_source=%20x"} {
		if !checkShortcut(t, bases[0], ref) {
			t.Errorf("%q does not", ref)
		}
	}
}

func TestTheShortcutAgreesWithTheParserOnEveryByte(t *testing.T) {
	for _, form := range []string{"*", "*a", "a*", "/*a", "a/*/b", "a?b*c", "a#*", "http://*a.example/", "http://a*.example", "http://a.*"} {
		for c := range 256 {
			checkShortcut(t, bases[0], strings.Replace(form, "*", string([]byte{byte(c)}), 1))
		}
	}
}

func TestTheShortcutAgreesWithTheParser(t *testing.T) {
	pieces := rapid.SampledFrom(append(strings.Fields(`/ / // . .. a a.org Z 0 0x - xn-- _ : :80 @ ? & = # % %2e ; utm_x=1 ~`),
		strings.Repeat("a", 130), strings.Repeat("b", 2000)))
	starts := rapid.SampledFrom([]string{"", "", "http://", "https://a.", "http://a.org/"})
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			ref := starts.Draw(t, "start") + strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces"), "")
			checkShortcut(t, rapid.SampledFrom(bases).Draw(t, "base"), ref)
		}
	})
}

func FuzzShortcut(f *testing.F) {
	for _, base := range bases {
		f.Add(base, "a/b.html?c=d")
		f.Add(base, "https://a-b.example/c#d")
	}
	f.Fuzz(func(t *testing.T, base, ref string) { checkShortcut(t, base, ref) })
}
