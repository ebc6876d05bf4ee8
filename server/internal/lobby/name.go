package lobby

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameLength = 32

var birds = strings.Fields(`Wren Finch Heron Robin Swift Lark Plover Linnet Merlin Teal Pipit Curlew
	Siskin Avocet Dunlin Kestrel Martin Petrel Serin Tern Bunting Dipper Egret Jay`)

// nameFor checks the name that a visitor asks for, or picks one: the account's, or the next bird's.
func (l *Lobby) nameFor(v *visitor, asked string) (string, error) {
	switch name := strings.TrimSpace(asked); {
	case v.person != nil && v.person.name != "":
		return v.person.name, nil
	case name == "" && v.member != nil:
		return v.member.Name, nil
	case name == "":
		return birds[l.named.Add(1)%uint64(len(birds))], nil
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", Refuse(BadRequest, "A name must be one line of text.")
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", Refuse(BadRequest, fmt.Sprintf("A name can have at most %d characters.", maxNameLength))
	default:
		return name, nil
	}
}

// fitName makes a name of any text, which its bearer did not choose and cannot mend.
func fitName(text string) string {
	letters := slices.DeleteFunc([]rune(text), unicode.IsControl)
	return strings.TrimSpace(string(letters[:min(len(letters), maxNameLength)]))
}
