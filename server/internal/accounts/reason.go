package accounts

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What players are told.
const (
	signedOut  = "This account has signed out."
	rotated    = "This account has a new key. Sign in with that."
	revoked    = "This account has been revoked."
	uninvited  = "Your invitation to this room has been withdrawn."
	notAToken  = "That is an account's key, and not a recovery code: sign in with it."
	wrongKey   = "That key opens no account."
	staleToken = "You are no longer signed in. Sign in again with your key."
	kicked     = "You have been removed from the game"
	banned     = "You have been banned"
)

// maxNote is how many characters an operator may add to a kick or a ban.
const maxNote = 200

// withNote ends a sentence, with the operator's note if there is one.
func withNote(sentence, note string) (string, error) {
	switch note = strings.TrimSpace(note); {
	case !utf8.ValidString(note) || strings.ContainsFunc(note, unicode.IsControl) || utf8.RuneCountInString(note) > maxNote:
		return "", fmt.Errorf("a reason is text of up to %d characters, on one line", maxNote)
	case note == "":
		return sentence + ".", nil
	}
	return sentence + ": " + note, nil
}
