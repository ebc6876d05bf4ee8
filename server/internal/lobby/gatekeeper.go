package lobby

import (
	"context"

	"github.com/wayfare/wayfare/journal"
)

// Gatekeeper signs people in, and keeps people out. An error that is a [RefusalError]
// is passed on to the visitor. Any other is logged, and they are told to try again.
type Gatekeeper interface {
	// Identify returns whose a bearer is, or nil if it is none of the gatekeeper's and may be a guest's.
	Identify(ctx context.Context, bearer string) (*Member, error)
	// CheckGuest is asked about a guest who has travelers, before anything is reserved.
	CheckGuest(ctx context.Context, travelers ...journal.Key) error
	// Watch is asked about every connection, before its room is. Until stop is
	// called, end closes the connection for good.
	Watch(ctx context.Context, pass Pass, end func(reason string)) (stop func(), err error)
}

// Member is a visitor who has signed in. They need no passphrase, and have at most one traveler in a room.
type Member struct {
	Name string
	// Generation comes back in the [Pass], so that a ticket does not outlive the sign-in.
	Generation int64
	// Rooms are all that are open to them, the best first.
	Rooms     []journal.RoomID
	Travelers []journal.Key
	// NewTraveler is the key of the next, should they need one.
	NewTraveler journal.Key
}

// Pass is what a ticket says of its holder.
type Pass struct {
	Traveler   journal.Key
	Room       journal.RoomID
	Generation int64 // Zero for a guest.
	// Credential is the hash of a guest's, and zero for a member.
	Credential [32]byte
}

// openGate knows nobody, and refuses nobody.
type openGate struct{}

func (openGate) Identify(context.Context, string) (*Member, error) { return nil, nil }
func (openGate) CheckGuest(context.Context, ...journal.Key) error  { return nil }

func (openGate) Watch(context.Context, Pass, func(string)) (func(), error) { return func() {}, nil }
