package accounts

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
)

// The prefixes tell a key from a token, and both from a guest's credential.
const keyPrefix, tokenPrefix = "wfk_", "wfs_"

func newSecret(prefix string) string { return prefix + strings.ToLower(rand.Text()) }

// hashOf needs no salt or stretching, since a secret has 130 random bits. It forgives
// what copying and phone keyboards do to one.
func hashOf(secret string) [32]byte {
	return sha256.Sum256([]byte(strings.ToLower(strings.TrimSpace(secret))))
}
