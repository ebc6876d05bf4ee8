package sim

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

// parentKeys returns the key of each saved child's parent, which may be about to start again under another handle.
func (s *State) parentKeys(things []ecs.Entity) map[ecs.Entity]string {
	keys := map[ecs.Entity]string{}
	for _, e := range things {
		if a := s.Attachments.Get(e); a != nil {
			keys[e] = s.KeyOf(a.Parent)
		}
	}
	return keys
}

// reunite attaches the saved children to their parents, and the freshly authored to theirs.
// One whose parent is not here goes too, if nothing else knows of it.
func (s *State) reunite(things, fresh []ecs.Entity, parents map[ecs.Entity]string) []ecs.Entity {
	for e, key := range parents {
		if a := s.Attachments.Get(e); a != nil {
			a.Parent = s.ByKey(key)
		}
	}
	var authored []ecs.Entity
	for _, e := range fresh {
		if o := s.definition(e); o.Parent != "" {
			s.attachAsAuthored(e, o)
			authored = append(authored, e)
		}
	}
	for before := -1; before != len(things); {
		before = len(things)
		things = slices.DeleteFunc(things, func(e ecs.Entity) bool {
			a := s.Attachments.Get(e)
			gone := a != nil && !s.World.Alive(a.Parent) && (s.isDisposable(e) || slices.Contains(authored, e))
			if gone {
				s.Forget(e)
			}
			return gone
		})
	}
	return things
}

func (s *State) attachAsAuthored(e ecs.Entity, o *level.Object) {
	parent, local := cmp.Or(s.ByKey(thingKey(o.Parent, s.room)), s.ByKey(sceneryKey(o.Parent, s.room))), o.Pose
	if object := s.Objects.Get(parent); object != nil {
		local = object.Definition.Pose.Inverse().Mul(o.Pose)
	}
	s.attachAt(e, parent, local)
}
