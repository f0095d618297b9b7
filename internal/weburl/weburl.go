// Package weburl turns links into URLs that can be requested, and says which URLs are one page, one host or one site.
package weburl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// MaxLength is the most bytes that a URL may have.
const MaxLength = 2048

// maxHostLength is the longest name that DNS has.
const maxHostLength = 253

// maxInput spares the parser huge links, and leaves room for the parameters that cleaning removes.
const maxInput = 4 * MaxLength

// maxResolved is the work that one Base will do, in bytes.
const maxResolved = 8 << 20

var (
	errTooLong      = fmt.Errorf("the URL is longer than %d bytes", MaxLength)
	errTooManyLinks = errors.New("the document has too many links")
	errScheme       = errors.New("a URL must start with http:// or https://")

	// Browsers accept some punctuation in host names that DNS and net/http do not.
	validHost = regexp.MustCompile(`^(([a-z0-9_-]+\.)*[a-z0-9_-]+\.?|\[[0-9a-f:]+\])$`)

	sessionInPath = regexp.MustCompile(`(?i);(jsessionid|phpsessid)=[^/;]*`)

	// A short "sid" is often a staff id, so only a long hexadecimal one counts as a session.
	noiseParameter = regexp.MustCompile(`(?i)^((utm_\w+|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|twclid|` +
		`igshid|srsltid|mc_cid|mc_eid|_ga|_gl|_hsenc|_hsmi|mkt_tok|ref_src|` +
		`jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken)(=|$)|(sid|sessid|session_?id)=[0-9a-f]{24,}$)`)
)

// Parse returns an absolute http or https URL as a browser would request it: encoded once, and without
// fragment, credentials, tracking parameters or session ids. net/http accepts the result and sends it unchanged.
func Parse(raw string) (string, error) {
	return request(parseAbsolute(raw))
}

// Resolve is Parse for a link found on the page at base.
func Resolve(base, ref string) (string, error) {
	b, err := NewBase(base)
	if err != nil {
		return "", err
	}
	return b.Resolve(ref)
}

// Base resolves the links of one document. Each link costs its own length and the base's, so a short
// document with a long base could ask for any amount of work; past 8 MiB in all, Resolve refuses.
type Base struct {
	url            *whatwg.Url
	origin, folder string
	length, spent  int
}

// NewBase parses an absolute http or https URL.
func NewBase(url string) (*Base, error) {
	if _, err := Parse(url); err != nil {
		return nil, err
	}
	u, err := whatwg.Parse(url)
	if err != nil {
		return nil, err
	}
	origin, path := u.Scheme()+"://"+u.Host(), u.Pathname()
	return &Base{url: u, origin: origin, folder: origin + path[:strings.LastIndexByte(path, '/')+1], length: len(url)}, nil
}

// Resolve is Parse for a link found on the page at b.
func (b *Base) Resolve(ref string) (string, error) {
	if b.spent += b.length + min(len(ref), maxInput); b.spent > maxResolved {
		return "", errTooManyLinks
	}
	if p, ok := parsePlain(b.join(ref)); ok {
		return request(p, nil)
	}
	return request(parse(ref, b.url.Parse))
}

// parts is a cleaned URL. The port has its colon, and the query its question mark, unless they are empty.
type parts struct{ scheme, host, port, path, query string }

func (p parts) origin() string { return p.scheme + "://" + p.host + p.port }
func (p parts) String() string { return p.origin() + p.path + p.query }

func request(p parts, err error) (string, error) {
	if err != nil {
		return "", err
	}
	url := p.String()
	if len(url) > MaxLength {
		return "", errTooLong
	}
	return url, nil
}

// split takes an absolute URL apart, and reports whether it is one.
func split(url string) (parts, bool) {
	p, err := parseAbsolute(url)
	return p, err == nil
}

func parseAbsolute(raw string) (parts, error) {
	if p, ok := parsePlain(raw); ok {
		return p, nil
	}
	return parse(raw, whatwg.Parse)
}

func parse(raw string, parser func(string) (*whatwg.Url, error)) (parts, error) {
	if hash := strings.IndexByte(raw, '#'); hash >= 0 {
		raw = raw[:hash+1]
	}
	if len(raw) > maxInput {
		return parts{}, errTooLong
	}
	u, err := parser(strings.ToValidUTF8(raw, "\uFFFD"))
	switch {
	case err != nil && strings.Contains(raw, "//"):
		return parts{}, errors.New("the URL's host name or port is not valid")
	case err != nil, u.Scheme() != "http" && u.Scheme() != "https":
		return parts{}, errScheme
	case !validHost.MatchString(u.Hostname()) || len(u.Hostname()) > maxHostLength || u.Port() == "0":
		return parts{}, fmt.Errorf("%.80q is not a valid host", u.Host())
	}

	p := parts{scheme: u.Scheme(), host: u.Hostname(), path: u.Pathname(), query: cleanQuery(u.Query())}
	if u.Port() != "" {
		p.port = ":" + u.Port()
	}
	if sessionInPath.MatchString(p.path) {
		// What is left may be a dot segment, so it is parsed again.
		p.path = sessionInPath.ReplaceAllString(p.path, "")
		return parse(p.String(), whatwg.Parse)
	}
	p.path = escapeForNetHTTP(p.path)
	return p, nil
}

func cleanQuery(query string) string {
	if query == "" {
		return ""
	}
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		return parameter == "" || noiseParameter.MatchString(parameter)
	})
	if len(kept) == 0 {
		return ""
	}
	return "?" + strings.Join(kept, "&")
}

// escapeForNetHTTP encodes what browsers leave alone in a path but net/http cannot: it refuses a stray percent
// sign, and on meeting "|" or "^" it encodes the whole path anew, which turns %2F into a slash.
func escapeForNetHTTP(path string) string {
	if !strings.ContainsAny(path, "%|^") {
		return path
	}
	var out []byte
	for i, c := range []byte(path) {
		if _, escaped := escapeAt(path, i); c == '|' || c == '^' || c == '%' && !escaped {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
