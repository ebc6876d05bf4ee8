package room

import (
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// TicketSeconds is how long a ticket lasts.
const TicketSeconds = 30

// reservationTicks outlasts a ticket, so that one which arrives in its last millisecond finds its place.
const reservationTicks = (TicketSeconds + 1) * physics.TickRate

// admission is the tickets that are out. They are numbered in the order of their
// issue, whichever nodes asked, and that is what makes one login later than another.
type admission struct {
	reservations []*reservation
	issued       uint64
}

// reservation stands for all of one traveler's tickets, and ends if they leave the room.
type reservation struct {
	traveler journal.Key
	// Its tickets are among those from first to last. None up to spent is good any more.
	first, last, spent uint64
	until              uint64
	holdsPlace         bool
}

func (v *reservation) unspent() bool { return v.spent < v.last }

func (a *admission) idle() bool { return !slices.ContainsFunc(a.reservations, (*reservation).unspent) }

func (a *admission) find(traveler journal.Key) *reservation {
	if i := slices.IndexFunc(a.reservations, func(v *reservation) bool { return v.traveler == traveler }); i >= 0 {
		return a.reservations[i]
	}
	return nil
}

// awaits reports whether a ticket is out for the traveler.
func (a *admission) awaits(traveler journal.Key) bool {
	v := a.find(traveler)
	return v != nil && v.unspent()
}

func (a *admission) forget(traveler journal.Key) {
	a.reservations = slices.DeleteFunc(a.reservations, func(v *reservation) bool { return v.traveler == traveler })
}

// vacate frees the place that was held for a traveler, who is about to take one.
func (a *admission) vacate(traveler journal.Key) {
	if v := a.find(traveler); v != nil {
		v.holdsPlace = false
	}
}

func (a *admission) places() (held int) {
	for _, v := range a.reservations {
		if v.holdsPlace {
			held++
		}
	}
	return held
}

func (r *Room) reviewAdmission() {
	r.admission.reservations = slices.DeleteFunc(r.admission.reservations, func(v *reservation) bool { return r.state.Tick >= v.until })
}

func (r *Room) book(q *Request) Answer {
	a := &r.admission
	p, v := r.playerOf(r.state.ByKey(string(q.Traveler))), a.find(q.Traveler)
	switch {
	case p != nil && p.inTransit, p == nil && q.Standing == Awake:
		return Answer{Outcome: Moving}
	case p == nil && (v == nil || !v.holdsPlace) && r.spaceFor(1) != nil:
		return Answer{Outcome: Full}
	}
	if a.issued++; v == nil {
		v = &reservation{traveler: q.Traveler, first: a.issued}
		a.reservations = append(a.reservations, v)
	}
	v.last, v.until, v.holdsPlace = a.issued, r.state.Tick+reservationTicks, p == nil
	return Answer{Number: v.last}
}

func (r *Room) admit(q *Request, answer func(Answer)) {
	p, v := r.playerOf(r.state.ByKey(string(q.Traveler))), r.admission.find(q.Traveler)
	done := func(err error) { answer(answerOf(err)) }
	switch {
	case v == nil || q.Number < v.first || q.Number > v.last || q.Number == v.spent:
		answer(Answer{Outcome: Lapsed})
	case q.Number < v.spent:
		answer(Answer{Outcome: Superseded})
	case p != nil && p.inTransit:
		answer(Answer{Outcome: Moving})
	case p != nil:
		v.spent = q.Number
		r.connect(p, q.Session)
		done(nil)
	case q.Standing == Unborn:
		v.spent = q.Number
		r.Enrol(Newcomer{Key: q.Traveler, Name: q.Name, Credential: q.Credential}, q.Session, done)
	case len(q.Things) == 0:
		answer(Answer{Outcome: RowsWanted})
	default:
		v.spent = q.Number
		r.wake(q.Traveler, q.Things, q.Session, done)
	}
}
