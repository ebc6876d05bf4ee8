package node

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameLength = 32

var birds = strings.Fields(`Wren Finch Heron Robin Swift Lark Plover Linnet Merlin Teal Pipit Curlew
	Siskin Avocet Dunlin Kestrel Martin Petrel Serin Tern Bunting Dipper Egret Jay`)

// nameFor checks the name that a player asks for, or picks the nth bird's.
func nameFor(asked string, n uint64) (string, error) {
	name := strings.TrimSpace(asked)
	switch {
	case name == "":
		return birds[n%uint64(len(birds))], nil
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", errors.New("a name must be one line of text")
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", fmt.Errorf("a name can have at most %d characters", maxNameLength)
	default:
		return name, nil
	}
}
