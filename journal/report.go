package journal

import "fmt"

// Report is the result of an audit. The journal is sound if it has no Problems.
type Report struct {
	Rooms int
	// Things are counted once each, whether they have a row or only a checkpoint's entry.
	Travelers, Vehicles, Items, Objects int
	Receipts, Credentials               int
	Accounts, Bans                      int
	Problems                            []Problem // by subject; at most one for each
}

// Problem is one fault that an audit found.
type Problem struct {
	Subject string // the key, room or operation at fault
	Cause   Cause
	Detail  string // for a person to read
}

// String returns the problem as one line.
func (p Problem) String() string { return fmt.Sprintf("%q: %s: %s", p.Subject, p.Cause, p.Detail) }

// Cause is the kind of a Problem.
type Cause string

// The causes that an audit reports.
const (
	NoOwner           Cause = "no owner"
	TwoOwners         Cause = "two owners"
	UnknownRoom       Cause = "unknown room"
	UnknownHolder     Cause = "unknown holder"
	WrongHolder       Cause = "wrong holder"
	LostTraveler      Cause = "lost traveler"
	MissingRow        Cause = "missing row"
	StaleRow          Cause = "stale row"
	MisplacedRow      Cause = "misplaced row"
	Duplicate         Cause = "duplicate"
	Revived           Cause = "revived"
	Unbalanced        Cause = "unbalanced"
	OrphanCredential  Cause = "orphan credential"
	LostCredential    Cause = "lost credential"
	UnknownAccount    Cause = "unknown account"
	SharedRoom        Cause = "two travelers in a room"
	OrphanSignIn      Cause = "orphan sign-in"
	OrphanBan         Cause = "orphan ban"
	DamagedPayload    Cause = "damaged payload"
	DamagedCheckpoint Cause = "damaged checkpoint"
	DamagedReceipt    Cause = "damaged receipt"
)

func (r *Report) count(kind Kind) {
	switch kind {
	case Traveler:
		r.Travelers++
	case Vehicle:
		r.Vehicles++
	case Item:
		r.Items++
	case Object:
		r.Objects++
	case Record:
	}
}
