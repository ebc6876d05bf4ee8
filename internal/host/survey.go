package host

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// A client predicts the moving bodies that are within strikingGap metres of its
	// traveler, or whatever carries them, or could be in strikingSeconds.
	strikingGap     = 2
	strikingSeconds = 1
	// A body that keeps pace is predicted from wakeShare as far, or it would be drawn behind by the round trip, and into the traveler.
	wakeShare = 0.6
	// lingering stretches that for a body that is predicted already, so that none flickers in and out.
	lingering = 1.5
)

// mover is a body that is awake, or has someone in a seat.
type mover struct {
	position, velocity physics.Vec3
	// bound is its share of the greatest distance at which it could be predicted.
	bound, radius float32
	entity        ecs.Entity
	serial        uint32
}

type neighbour struct {
	gap    float32
	entity ecs.Entity
}

// tie says that a thing is carried or towed by another.
type tie struct {
	to   uint32 // A serial.
	rank int    // The lowest matter most to how that moves.
	of   ecs.Entity
}

// The ranks of ties.
const (
	driverRank = iota
	seatedRank
	trailerRank
	standingRank
	cargoRank
)

func (n *vicinity) rankOf(e ecs.Entity) int {
	switch seat, kind := n.state.Seats.Get(e), n.state.Identities.Get(e).Kind; {
	case seat != nil:
		return min(int(seat.Seat), seatedRank)
	case kind == sim.KindVehicle:
		return trailerRank
	case kind == sim.KindTraveler:
		return standingRank
	default:
		return cargoRank
	}
}

// survey prepares for a tick's snapshots.
func (n *vicinity) survey() {
	const reservedBytes = 96
	stirred := n.ledger.stirred
	n.movers, n.ties, n.neighbours = slices.Grow(n.movers[:0], len(stirred)), slices.Grow(n.ties[:0], len(stirred)), slices.Grow(n.neighbours[:0], len(stirred))
	n.encoded = slices.Grow(n.encoded[:0], reservedBytes*min(len(stirred), reservedThings))
	clear(n.spelt)
	for _, i := range stirred {
		e := n.ledger.things[i].entity
		if !n.state.Motions.Has(e) {
			continue // It has left, or been picked up, since the capture.
		}
		if to := n.state.TiedTo(e); !to.IsZero() {
			n.ties = append(n.ties, tie{n.state.SerialOf(to), n.rankOf(e), e})
		}
		if !n.state.Motions.Get(e).Asleep && n.isWorthPredicting(e) {
			n.movers = append(n.movers, n.moverOf(e))
		}
	}
	slices.SortFunc(n.ties, func(a, b tie) int {
		return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.rank, b.rank), cmp.Compare(a.of.Bits(), b.of.Bits()))
	})
	// A parked vehicle's riders hold its seats, and may drive off.
	for i, t := range n.ties {
		if e := n.state.BySerial(t.to); t.rank <= seatedRank && (i == 0 || n.ties[i-1].to != t.to) && n.state.Motions.Get(e).Asleep {
			n.movers = append(n.movers, n.moverOf(e))
		}
	}
}

// isWorthPredicting leaves out what passes through everything, but for a sensor that a system may look at.
func (n *vicinity) isWorthPredicting(e ecs.Entity) bool {
	kind := n.state.Identities.Get(e).Kind
	return kind != sim.KindTraveler && kind != sim.KindItem && kind != sim.KindProjectile && (!n.state.Attachments.Has(e) || n.state.IsSolid(e))
}

func (n *vicinity) moverOf(e ecs.Entity) mover {
	m, radius := n.state.Motions.Get(e), n.state.Radius(e)
	bound := radius + lingering*(strikingGap/2+strikingSeconds*m.Velocity.Length())
	return mover{position: m.Position, velocity: m.Velocity, bound: bound, radius: radius, entity: e, serial: n.state.SerialOf(e)}
}

// neighboursOf returns the movers that are close enough to hit e, the nearest first.
func (n *vicinity) neighboursOf(e ecs.Entity, predicted []uint32) []neighbour {
	own, found := n.moverOf(e), n.neighbours[:0]
	for i := range n.movers {
		m := &n.movers[i]
		x, y, z, bound := m.position.X-own.position.X, m.position.Y-own.position.Y, m.position.Z-own.position.Z, m.bound+own.bound
		squared := x*x + y*y + z*z
		if squared > bound*bound {
			continue
		}
		limit := strikingGap + strikingSeconds*max(m.velocity.Sub(own.velocity).Length(), wakeShare*min(m.velocity.Length(), own.velocity.Length()))
		if gap := physics.Sqrt(squared) - m.radius - own.radius; gap < limit || gap < lingering*limit && slices.Contains(predicted, m.serial) {
			found = append(found, neighbour{gap, m.entity})
		}
	}
	slices.SortFunc(found, func(a, b neighbour) int { return cmp.Compare(a.gap, b.gap) })
	return found
}
