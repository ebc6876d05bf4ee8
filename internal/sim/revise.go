package sim

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// CanRevise reports whether no commit in flight has a thing that a revision would change or remove.
func (s *State) CanRevise(r *Revision) bool {
	return !slices.ContainsFunc(r.edits, func(e edit) bool {
		return e.before.Definition != nil && kindOf(e.before.Definition) != KindScenery && s.OnHold(s.ByKey(s.keyOf(e.before.Definition)))
	})
}

// Revise puts the room on a revision's level, and on a ground of that level. Whatever the revision does
// not touch goes on as it was. A thing that the journal has a row for is never removed, but see [State.Retune].
func (s *State) Revise(r *Revision, g *ground.Ground) {
	if r.from != s.blueprint {
		panic("sim: the revision is not from this State's blueprint")
	}
	defer s.tape.begin(callRevise).revision(r, g).end()
	s.blueprint = r.to
	s.systems.forgetObjects()
	s.reviseSurroundings(r.from, g)
	// All go before any comes, as one may take over another's number.
	for i := range r.edits {
		s.retire(&r.edits[i])
	}
	for i := range r.edits {
		s.reviseScenery(&r.edits[i])
	}
	s.usables.Each(func(_ ecs.Entity, u *usable, o *Object) {
		if o.fixture != 0 {
			u.index = uint32(r.to.byID[o.Definition.ID])
		}
	})
	if !s.predicting && r.ChangesThings() {
		s.reviseThings(r.edits)
	}
	s.restand()
}

// Revise puts the prediction on another blueprint of its room, and empties it.
func (p *Prediction) Revise(b *Blueprint) error {
	err := p.Rewind(0, nil)
	if s := p.state; err == nil && b != s.blueprint {
		s.Revise(NewRevision(s.blueprint, b), b.ground)
	}
	return err
}

func (s *State) reviseSurroundings(from *Blueprint, g *ground.Ground) {
	before, now := from.Level, s.blueprint.Level
	terrain := s.ByKey(TerrainKey)
	if g != nil && s.ground != nil {
		s.install(g)
	}
	if s.ground != nil && (g == nil || before.Terrain.Friction != now.Terrain.Friction) {
		s.physics.RemoveBody(s.bodyOf(terrain))
		s.Forget(terrain)
		s.ground = nil
	}
	wake := s.ground == nil && g != nil
	if s.ground = g; wake {
		s.addTerrain()
	}
	if !isSameSea(before.Sea, now.Sea) {
		wake = true
		if s.physics.RemoveWater(); now.Sea != nil {
			s.physics.SetWater(physics.Water{Level: now.Sea.Level})
		}
	}
	if gravity := s.blueprint.movement().Gravity; gravity != from.movement().Gravity {
		wake = true
		s.physics.SetGravity(gravity)
		s.carts.Each(func(_ ecs.Entity, v *vehicle, o *Object, _ *Motion) {
			s.physics.TuneVehicle(v.id, s.suspension(o.Definition, loadedMass(o.Definition, v.riderCount())))
		})
	}
	if wake {
		s.Wake()
	}
}

// retire removes what an edit does not change in place.
func (s *State) retire(edit *edit) {
	o := edit.before.Definition
	if o == nil {
		return
	}
	key := s.keyOf(o)
	switch e := s.ByKey(key); {
	case e.IsZero():
	case edit.keepsEntity():
		delete(s.bySerial, edit.before.fixture)
	case kindOf(o) == KindScenery:
		s.removeObject(e)
	case s.hasNeverLeft(s.Identities.Get(e)):
		s.removeObject(e)
		s.fates[key] = editedOut
	}
}

func (s *State) reviseScenery(edit *edit) {
	o := edit.after.Definition
	if o == nil || kindOf(o) != KindScenery {
		return
	}
	e := s.ByKey(s.keyOf(o))
	if e.IsZero() {
		s.addScenery(edit.after)
		return
	}
	s.physics.RemoveBody(s.bodyOf(e))
	ecs.MapOf[usable](s.World).Remove(e)
	s.furnish(e, edit.after)
	s.rejoin(e)
	s.placeFamily(e)
}

// restand gives travelers their footing back, where its body has been replaced.
func (s *State) restand() {
	s.onFoot.Each(func(e ecs.Entity, w *walker, _ *Input, _ *Gaze) {
		if s.physics.Mover(w.id).Support != s.bodyOf(s.Stances.Get(e).Support) {
			s.sync(e)
		}
	})
}

func (t *tape) revision(r *Revision, g *ground.Ground) *tape {
	if t != nil {
		if t.bytes(r.to.Level.Encode()); g != nil {
			t.ground(g)
		}
	}
	return t
}

func replayRevise(s *State, p *playback) {
	l, err := level.Decode(p.bytes())
	var next *Blueprint
	if err == nil {
		next, err = s.blueprint.Revised(l)
	}
	if err != nil {
		p.fail("its level is malformed: %w", err)
	}
	g := next.ground
	if g != nil {
		g = p.groundOn(g)
	}
	s.Revise(NewRevision(s.blueprint, next), g)
}
