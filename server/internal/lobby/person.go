package lobby

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// SignIn is a game's own. It returns who a bearer is, or no id for a guest. Its error is for the visitor.
type SignIn func(ctx context.Context, bearer string) (id, name string, err error)

// person is a visitor whom the game has signed in. They go where guests may, and are banned as
// guests are, but need no passphrase, and have one traveler in the region.
type person struct {
	name     string
	traveler journal.Key
}

// identifyPerson leaves v as it is if the game has no sign-in, or takes the visitor for a guest.
func (l *Lobby) identifyPerson(ctx context.Context, v *visitor, bearer string) (err error) {
	if l.config.SignIn == nil {
		return nil
	}
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic in SignIn: %v\n%s", p, debug.Stack())
		}
	}()
	id, name, err := l.config.SignIn(ctx, bearer)
	if err != nil {
		return Refuse(BadCredential, err.Error())
	}
	if id != "" {
		// No guest's secret hashes to this, since none has a colon. And since the
		// key is always the same, two first joins at once make one traveler.
		v.credential = sha256.Sum256([]byte("person:" + atlas.Prefix(l.config.Atlas.Region) + id))
		half := sha256.Sum256(v.credential[:])
		v.person = &person{fitName(name), v.credential.journey(strings.ToLower(base32.StdEncoding.EncodeToString(half[:])[:journeyHalf]))}
	}
	return nil
}
