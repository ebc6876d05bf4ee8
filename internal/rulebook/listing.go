package rulebook

// A listing has a line for each declaration that client and server must agree on, in order:
// its kind, its name, and a checksum of its form, as in "component boost 5d41402a".

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

func (b *Book) share(kind, name, form string) {
	b.listing = append(b.listing, fmt.Sprintf("%s %s %08x", kind, name, uint32(xxhash.Sum64String(form))))
}

// Listing returns what a client tells the server of its rules. It is empty for none.
func (b *Book) Listing() string { return strings.Join(b.listing, "\n") }

// Digest stands for the listing. It is 0 for an empty one.
func (b *Book) Digest() uint32 {
	if len(b.listing) == 0 {
		return 0
	}
	return uint32(xxhash.Sum64String(b.Listing()))
}

// Difference names the first thing in which a client's listing differs, or returns "".
func (b *Book) Difference(listing string) string {
	theirs := strings.FieldsFunc(listing, func(r rune) bool { return r == '\n' })
	for _, line := range b.listing {
		if !mentions(theirs, line) {
			return "it lacks the " + subject(line)
		} else if !slices.Contains(theirs, line) {
			return "it has another form of the " + subject(line)
		}
	}
	for _, line := range theirs {
		if !mentions(b.listing, line) {
			return "the server lacks the " + subject(line)
		}
	}
	for i, line := range theirs {
		if i >= len(b.listing) || line != b.listing[i] {
			return "it declares the " + subject(line) + " in another order"
		}
	}
	return ""
}

func mentions(lines []string, line string) bool {
	about := line[:strings.LastIndexByte(line, ' ')+1]
	return about != "" && slices.ContainsFunc(lines, func(other string) bool { return strings.HasPrefix(other, about) })
}

// subject quotes a line's name, and keeps its kind only if that is a word: a client may have written it.
func subject(line string) string {
	kind, rest, _ := strings.Cut(line, " ")
	name, _, _ := strings.Cut(rest, " ")
	if strings.Trim(kind, "abcdefghijklmnopqrstuvwxyz") != "" {
		kind = "declaration"
	}
	return fmt.Sprintf("%.12s %.32q", kind, name)
}
