package sim

import (
	"cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

const stackName = "stack"

// Stack is on an item whose count a commit has set. See [Entities.Count].
type Stack struct {
	Count uint32 `field:"count"`
}

// Count returns how many of its kind an item stands for, and 0 for anything else.
func (n *Entities) Count(item ecs.Entity) int {
	if stack := n.stacks.Get(item); stack != nil {
		return int(stack.Count)
	}
	if o := n.Objects.Get(item); o != nil && o.Definition.Item != nil {
		return int(max(o.Definition.Item.Count, 1))
	}
	return 0
}

// Carries returns how many items of a kind a traveler has.
func (s *State) Carries(traveler ecs.Entity, kind string) (count int) {
	for item := range s.heldBy.Sources(traveler) {
		if goodsOf(s.definition(item)) == kind {
			count += s.Count(item)
		}
	}
	return count
}

func goodsOf(item *level.Object) string { return cmp.Or(item.Item.Kind, item.ID) }

func stackLimitOf(item *level.Object) int { return int(max(item.Item.Stack, item.Item.Count, 1)) }

func stacksWith(a, b *level.Object) bool {
	return a.Item.Slot == b.Item.Slot && goodsOf(a) == goodsOf(b)
}
