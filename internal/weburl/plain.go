package weburl

import (
	"cmp"
	"strings"
)

// Characters that the WHATWG parser and cleaning both leave alone.
const (
	letters      = "abcdefghijklmnopqrstuvwxyz"
	plainInHost  = letters + "0123456789-."
	plainInPath  = plainInHost + "ABCDEFGHIJKLMNOPQRSTUVWXYZ/_~+,=:@()&"
	plainInQuery = plainInPath + "%?;"
)

// parsePlain takes apart a URL that needs no mending, as most do, many times faster than the WHATWG parser.
// It leaves that parser all that has a port, an address, a dot segment, an escape in its path or an unusual character.
func parsePlain(url string) (parts, bool) {
	url, _, _ = strings.Cut(url, "#")
	scheme, rest, _ := strings.Cut(url, "://")
	rest, query, _ := strings.Cut(rest, "?")
	host, _, _ := strings.Cut(rest, "/")
	path := rest[len(host):]
	if scheme != "http" && scheme != "https" || len(url) > MaxLength || !isPlainHost(host) ||
		!consistsOf(path, plainInPath) || strings.Contains(path, "/.") || !consistsOf(query, plainInQuery) {
		return parts{}, false
	}
	return parts{scheme: scheme, host: host, path: cmp.Or(path, "/"), query: cleanQuery(query)}, true
}

// isPlainHost refuses what may be a number or Punycode.
func isPlainHost(host string) bool {
	lastLabel := host[strings.LastIndexByte(host, '.')+1:]
	return lastLabel != "" && consistsOf(lastLabel, letters) && consistsOf(host, plainInHost) && len(host) <= maxHostLength &&
		host[0] != '.' && !strings.Contains(host, "..") && !strings.Contains(host, "--")
}

func consistsOf(s, characters string) bool { return strings.TrimLeft(s, characters) == "" }

// join makes a link absolute if that takes no more than putting a part of the base before it.
func (b *Base) join(ref string) string {
	switch {
	case ref == "", ref[0] == '?', ref[0] == '#', strings.HasPrefix(ref, "//"), strings.Contains(ref, ":"):
		return ref
	case ref[0] == '/':
		return b.origin + ref
	default:
		return b.folder + ref
	}
}
