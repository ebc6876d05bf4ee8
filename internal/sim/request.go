package sim

import "github.com/wayfare/wayfare/ecs"

// RequestKind says what a [Request] asks of the room.
type RequestKind uint8

// The kinds of request.
const (
	// RequestTake: the traveler Who wants Item.
	RequestTake RequestKind = iota + 1
	// RequestUse: the island of Who wants to cross by Doorway.
	RequestUse
	// RequestApproach: the island of Who is nearing the walk-through Doorway.
	RequestApproach
	// RequestPass: it has passed that doorway's plane. Unless it crosses, the
	// room must call [State.Rebuff].
	RequestPass
	// RequestNotice: the traveler Who should be told Text.
	RequestNotice
	// RequestOpen, RequestClose: the traveler Who wants the door Item so.
	RequestOpen
	RequestClose
	// RequestWork: they want to use the object Item.
	RequestWork
)

// Request is something that a step leaves to the room.
type Request struct {
	Kind    RequestKind
	Who     ecs.Entity
	Item    ecs.Entity
	Doorway int // An index into the level's doorways.
	Text    string
}

// Requests returns those of the last step. They are valid until the next.
func (s *State) Requests() []Request { return s.requests }

func (s *State) request(r Request) { s.requests = append(s.requests, r) }

// Hold marks a thing that a commit in flight will change. It keeps moving, but
// cannot be taken, take anything or cross until [State.Settle].
func (s *State) Hold(e ecs.Entity) {
	defer s.tape.begin(callHold).thing(e).end()
	s.Identities.Get(e).hold = heldAsResident
}

// HoldAsGuest is Hold for a thing that this room does not own yet, and so must not save.
func (s *State) HoldAsGuest(e ecs.Entity) {
	defer s.tape.begin(callHoldAsGuest).thing(e).end()
	s.Identities.Get(e).hold = heldAsGuest
}

// Settle ends a hold.
func (s *State) Settle(e ecs.Entity) {
	defer s.tape.begin(callSettle).thing(e).end()
	s.Identities.Get(e).hold = notHeld
}

// SetVersion notes the version of e's row in the journal.
func (s *State) SetVersion(e ecs.Entity, version int64) {
	defer s.tape.begin(callSetVersion).thing(e).number(version).end()
	s.Identities.Get(e).Version = version
}

// OnHold reports whether e is held, as a guest or otherwise.
func (s *State) OnHold(e ecs.Entity) bool { return s.holdOf(e) != notHeld }

// IsGuest reports whether e is held as a guest: see [State.HoldAsGuest].
func (s *State) IsGuest(e ecs.Entity) bool { return s.holdOf(e) == heldAsGuest }

func (s *State) holdOf(e ecs.Entity) hold {
	if id := s.Identities.Get(e); id != nil {
		return id.hold
	}
	return notHeld
}
