package sim

import (
	"cmp"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// promptTicks is how often each traveler's prompt is worked out again.
const promptTicks = 6

// pressButtons takes travelers one at a time, so of two claims on one seat the
// second finds it taken.
func (s *State) pressButtons() {
	s.chosen = s.chosen[:0]
	s.players.Each(func(e ecs.Entity, in *Input, _ *Gaze) {
		if in.Buttons != 0 {
			s.chosen = append(s.chosen, e)
		}
	})
	for _, e := range s.chosen {
		buttons, seat := s.inputs.Get(e).Buttons, s.Seats.Get(e)
		switch {
		case buttons.areStale(seat != nil):
			s.inputs.Get(e).Buttons = 0
		case buttons&Jump != 0 && seat != nil:
			s.forceOff(e, s.leapFrom(*seat))
		case buttons&Interact != 0:
			s.interact(e, s.promptFor(e))
		}
	}
}

// areStale reports whether a press was made in the belief that the traveler was otherwise than they are.
func (b Buttons) areStale(seated bool) bool {
	seen := b & (IfOnFoot | IfSeated)
	return seen == IfOnFoot && seated || seen == IfSeated && !seated
}

// Pressing returns what an input's buttons would do on the next step, if nobody else's came
// first. A jump out of a seat is [ActionStand]. To refuse it, clear Interact and Jump.
func (s *State) Pressing(traveler ecs.Entity, in Input) Prompt {
	switch seat := s.Seats.Get(traveler); {
	case !s.Travelers.Has(traveler) || in.Buttons.areStale(seat != nil):
	case in.Buttons&Jump != 0 && seat != nil:
		return Prompt{Action: ActionStand, Target: seat.Vehicle}
	case in.Buttons&Interact != 0:
		return s.promptFor(traveler)
	}
	return Prompt{}
}

func (s *State) interact(traveler ecs.Entity, p Prompt) {
	switch p.Action {
	case ActionTake:
		s.request(Request{Kind: RequestTake, Who: traveler, Item: p.Target})
	case ActionDrive, ActionRide:
		s.sitIn(traveler, p.Target, s.firstFreeSeat(p.Target))
	case ActionBlocked:
		s.request(Request{Kind: RequestNotice, Who: traveler, Text: "The way to the seat is blocked."})
	case ActionStand:
		if !s.leaveSeat(traveler, s.Motions.Get(traveler).Position, physics.Vec3{}) {
			s.request(Request{Kind: RequestNotice, Who: traveler, Text: "There is no space to stand up. Jump to go back to the start."})
		}
	case ActionRight:
		s.setUpright(p.Target)
	case ActionEnter:
		s.request(Request{Kind: RequestUse, Who: traveler, Doorway: int(p.Doorway)})
	case ActionTravel:
		s.request(Request{Kind: RequestUse, Who: s.Seats.Get(traveler).Vehicle, Doorway: int(p.Doorway)})
	case ActionOpen:
		s.request(Request{Kind: RequestOpen, Who: traveler, Item: p.Target})
	case ActionClose:
		s.request(Request{Kind: RequestClose, Who: traveler, Item: p.Target})
	case ActionUse:
		s.request(Request{Kind: RequestWork, Who: traveler, Item: p.Target})
	case ActionLand:
		s.alight(traveler)
	case ActionNone:
	}
}

// forceOff always works, so that nobody is stuck in a seat for good.
func (s *State) forceOff(traveler ecs.Entity, leap physics.Vec3) {
	if point := s.Motions.Get(traveler).Position; !s.leaveSeat(traveler, point, leap) {
		s.unseat(traveler, point, physics.Vec3{})
		s.relocate(s.Family(traveler), s.spotAtSpawn)
	}
}

func (s *State) updatePrompts() {
	if s.predicting { // A client shows the prompt that it is told.
		return
	}
	s.people.Each(func(e ecs.Entity, _ *Motion, prompt *Prompt) {
		if (s.Tick+uint64(s.SerialOf(e)))%promptTicks == 0 || s.inputs.Get(e).Buttons != 0 {
			*prompt = s.promptFor(e)
		}
	})
}

// promptFor decides what the interact button does, so the prompt cannot lie.
func (s *State) promptFor(traveler ecs.Entity) Prompt {
	if s.IsFlying(traveler) {
		return Prompt{Action: ActionLand}
	} else if s.Stances.Get(traveler).Down > 0 {
		return Prompt{}
	}
	feet := s.Motions.Get(traveler).Position
	doorway, atDoorway := s.doorwayInReach(feet)
	if seat := s.Seats.Get(traveler); seat != nil {
		if !s.isUpright(seat.Vehicle) {
			return Prompt{Action: ActionRight, Target: seat.Vehicle}
		}
		if seat.Seat == 0 && atDoorway {
			return Prompt{Action: ActionTravel, Doorway: doorway}
		}
		return Prompt{Action: ActionStand, Target: seat.Vehicle}
	}
	if item := s.itemInReach(traveler, feet); !item.IsZero() {
		return Prompt{Action: ActionTake, Target: item}
	}
	boarding := s.boardingPrompt(feet)
	switch {
	case boarding.Action != ActionNone && boarding.Action != ActionBlocked:
		return boarding
	case atDoorway:
		return Prompt{Action: ActionEnter, Doorway: doorway}
	default:
		return cmp.Or(s.usePrompt(traveler), boarding)
	}
}

// itemInReach returns the nearest item that the traveler could take.
func (s *State) itemInReach(traveler ecs.Entity, feet physics.Vec3) (nearest ecs.Entity) {
	least := float32(reach)
	s.looseItems.Each(func(e ecs.Entity, _ *item, m *Motion) {
		if distance := m.Position.Sub(feet).Length(); distance <= least && s.CanTake(traveler, e) && s.Reaches(traveler, e) {
			nearest, least = e, distance
		}
	})
	return nearest
}

// vehicleInReach returns the nearest vehicle that has a free seat or is overturned. One
// that is underfoot counts as being as far away as its seat, or a raft would hide its load.
func (s *State) vehicleInReach(feet physics.Vec3) (nearest ecs.Entity) {
	var least float32
	s.carts.Each(func(e ecs.Entity, _ *vehicle, o *Object, m *Motion) {
		deck := o.Definition.Box
		if bound := reach + deck.X + deck.Z; m.Position.Sub(feet).LengthSquared() > bound*bound {
			return
		}
		distance, seat, upright := distanceToBox(feet, m.Pose(), deck), s.firstFreeSeat(e), s.isUpright(e)
		if distance > reach || upright && seat < 0 {
			return
		}
		if local := m.Pose().ApplyInverse(feet); upright && abs(local.X) < deck.X/2 && abs(local.Z) < deck.Z/2 {
			distance = s.seatPoint(e, seat).Sub(feet).Length()
		}
		if nearest.IsZero() || distance <= least {
			nearest, least = e, distance
		}
	})
	return nearest
}

// boardingPrompt offers the first free seat of the nearest cart that has one, or
// to right it if it is overturned.
func (s *State) boardingPrompt(feet physics.Vec3) Prompt {
	nearest := s.vehicleInReach(feet)
	if nearest.IsZero() {
		return Prompt{}
	}
	if !s.isUpright(nearest) {
		if !s.noWallBetween(feet.AddScaled(up, chestHeight), s.Motions.Get(nearest).Position) {
			return Prompt{}
		}
		return Prompt{Action: ActionRight, Target: nearest}
	}
	seat := s.firstFreeSeat(nearest)
	point := s.seatPoint(nearest, seat)
	switch {
	case !s.seatObstacle(nearest, point).IsZero() || !s.inSight(feet.AddScaled(up, chestHeight), point.AddScaled(up, seatedRadius), nearest):
		return Prompt{Action: ActionBlocked, Target: nearest}
	case seat == 0:
		return Prompt{Action: ActionDrive, Target: nearest}
	default:
		return Prompt{Action: ActionRide, Target: nearest}
	}
}
