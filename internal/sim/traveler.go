package sim

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// A traveler's capsule, in metres.
const (
	TravelerRadius = 0.3
	TravelerHeight = 1.8
)

const (
	travelerMass = 75
	stepHeight   = 0.35
	maxSlope     = math.Pi / 4
	// reach is how far from the feet an item or a deck may be.
	reach = 2
	// chestHeight is where lines of sight start.
	chestHeight = 1.1
)

// The axes of a thing's own frame.
var (
	up      = physics.Vec3{Y: 1}
	down    = physics.Vec3{Y: -1}
	forward = physics.Vec3{Z: -1}
)

// NewTraveler returns the record of a traveler standing at feet, for [State.Land].
func NewTraveler(key, name string, feet physics.Vec3, yaw float32) []byte {
	n := NewEntities()
	e := n.create(Identity{Key: key, Kind: KindTraveler})
	n.Travelers.Set(e, Traveler{Name: name})
	n.Motions.Set(e, Motion{Position: feet, Rotation: physics.IdentityQuat()})
	n.Gazes.Set(e, Gaze{Yaw: physics.WrapAngle(yaw)})
	n.Stances.Set(e, Stance{})
	n.footholds.Set(e, foothold{})
	return n.AppendRecord(nil, e)
}

func (s *State) embodyTraveler(e ecs.Entity) {
	s.World.Add(e, s.inputs, s.Prompts, s.intents, s.Carriers, s.trails)
	s.inputs.Set(e, Input{})
	s.Prompts.Set(e, Prompt{})
	s.Carriers.Set(e, Carried{By: s.TiedTo(e)})
	s.followCarrier(e, s.Carriers.Get(e), s.Stances.Get(e), s.Motions.Get(e))
	s.trails.Set(e, trail{from: s.Motions.Get(e).Position})
	// The vehicle may have left, or the seat been taken, since the record was made.
	if seat := s.Seats.Get(e); seat != nil && s.seatIsFree(seat.Vehicle, int(seat.Seat)) {
		s.occupy(seat.Vehicle, int(seat.Seat), e)
		return
	}
	if s.Seats.Remove(e); !s.IsFlying(e) {
		s.putOnFoot(e)
	}
}

func (s *State) putOnFoot(e ecs.Entity) {
	s.walkers.Set(e, walker{s.physics.AddMover(physics.MoverSettings{
		Position: s.Motions.Get(e).Position, Radius: TravelerRadius, Height: TravelerHeight,
		Mass: travelerMass, StepHeight: stepHeight, MaxSlope: maxSlope, Tag: e.Bits(),
	})})
	s.sync(e)
}

func (s *State) removeTraveler(e ecs.Entity) {
	for _, belonging := range s.AppendBelongings(nil, e) {
		s.removeObject(belonging)
	}
	s.disembodyTraveler(e)
	s.removeObject(e)
}

func (s *State) disembodyTraveler(e ecs.Entity) {
	if seat := s.Seats.Get(e); seat != nil {
		s.occupy(seat.Vehicle, int(seat.Seat), ecs.Entity{})
	} else if w := s.walkers.Get(e); w != nil {
		s.physics.RemoveMover(w.id)
		s.walkers.Remove(e)
	}
}

func (s *State) walk() {
	movement := s.blueprint.movement()
	s.onFoot.Each(func(e ecs.Entity, w *walker, in *Input, gaze *Gaze) {
		if s.Stances.Get(e).Down > 0 {
			s.physics.Walk(w.id, physics.MoverInput{})
			return
		}
		pace, wish := s.paceOf(e), physics.Vec3{X: in.Right, Z: -in.Forward}
		// Walking diagonally is no faster.
		wish = wish.Scale(movement.WalkSpeed * pace.Speed / max(1, wish.Length()))
		input := physics.MoverInput{Velocity: physics.QuatFromYaw(gaze.Yaw).Rotate(wish)}
		if in.Buttons&Jump != 0 {
			input.Jump = min(movement.JumpSpeed*pace.Jump, physics.MaxSpeed)
		}
		s.physics.Walk(w.id, input)
	})
}

func (s *State) publishWalkers() {
	for table := range s.onFoot.Tables() {
		walkers, _, gazes := s.onFoot.Columns(table)
		motions, stances, footholds := s.Motions.Column(table), s.Stances.Column(table), s.footholds.Column(table)
		for i, w := range walkers {
			state := s.physics.Mover(w.id)
			support := s.entityOf(state.Support)
			motions[i].Position, motions[i].Velocity = state.Position, state.Velocity
			stances[i] = Stance{Support: support, Grounded: !support.IsZero(), Swimming: state.Swimming, Down: stances[i].recovered()}
			footholds[i].Offset = state.Foothold
			gazes[i].turn(state.Turn)
			if state.Crushed || s.hasFallen(&motions[i]) {
				s.lost = append(s.lost, table.Entities()[i])
			}
		}
	}
}

func (g *Gaze) turn(yaw float32) { g.Yaw = physics.WrapAngle(g.Yaw + yaw) }
