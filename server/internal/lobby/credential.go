package lobby

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"unicode"

	"github.com/wayfare/wayfare/journal"
)

const (
	credentialLength, groupLength = 26, 5
	credentialLetters             = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"

	journeyPrefix = "traveler:"
	// A guest's traveler is named by so many random letters, and then as many that tie those to the credential.
	journeyHalf = 13
)

// credential is the hash of a guest's secret, which is all that is kept of it.
type credential [sha256.Size]byte

// NewCredential returns a guest's secret, of 130 bits, in groups that are easy to copy by hand.
func NewCredential() string {
	text := rand.Text()[:credentialLength]
	var grouped strings.Builder
	for len(text) > groupLength+1 {
		grouped.WriteString(text[:groupLength] + "-")
		text = text[groupLength:]
	}
	return grouped.String() + text
}

// parseCredential forgives what copying does to a secret: its case, its gaps, and 0, 1 and 8 for the letters like them.
func parseCredential(secret string) (_ credential, ok bool) {
	plain := strings.Map(func(r rune) rune {
		if lookalike := strings.IndexRune("018", r); lookalike >= 0 {
			return rune("OIB"[lookalike])
		}
		if r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, secret)
	return sha256.Sum256([]byte(plain)), len(plain) == credentialLength && strings.Trim(plain, credentialLetters) == ""
}

func (c credential) newJourney() journal.Key {
	return c.journey(strings.ToLower(rand.Text()[:journeyHalf]))
}

func (c credential) journey(half string) journal.Key {
	tie := sha256.Sum256(append(c[:], half...))
	return journal.Key(journeyPrefix + half + strings.ToLower(base32.StdEncoding.EncodeToString(tie[:])[:journeyHalf]))
}

// made reports whether a key is one that newJourney could have returned, and so is nobody else's.
func (c credential) made(key journal.Key) bool {
	id := strings.TrimPrefix(string(key), journeyPrefix)
	return len(id) == 2*journeyHalf && strings.Trim(id, strings.ToLower(credentialLetters)) == "" && key == c.journey(id[:journeyHalf])
}
