package sim

import (
	"cmp"
	"iter"

	"github.com/wayfare/wayfare/assets/level"
)

// Revision is the way from one blueprint to the next, worked out ahead so that
// [State.Revise] has to do only with what differs. Any goroutine may make one.
type Revision struct {
	from, to *Blueprint
	origins  []int
	edits    []edit
}

// edit is an object that has come, gone or changed. The definition that it lacks is nil.
type edit struct {
	before, after Object
	// unmoored says that what it is joined or attached to is replaced.
	unmoored bool
}

// NewRevision compares two blueprints.
func NewRevision(from, to *Blueprint) *Revision {
	r := &Revision{from: from, to: to, origins: make([]int, len(to.objects))}
	kept, replaced := make([]bool, len(from.objects)), map[string]bool{}
	for i, after := range to.objects {
		e := edit{after: after}
		r.origins[i] = level.New
		if at, known := from.byID[after.Definition.ID]; known {
			if e.before, kept[at] = from.objects[at], true; e.before.Encoded == after.Encoded {
				r.origins[i] = at
			}
		}
		if r.origins[i] == level.New || e.before.fixture != after.fixture {
			r.edits, replaced[after.Definition.ID] = append(r.edits, e), !e.keepsEntity()
		}
	}
	for i, before := range from.objects {
		if !kept[i] {
			r.edits = append(r.edits, edit{before: before})
		}
	}
	r.addUnmoored(replaced)
	return r
}

func (r *Revision) addUnmoored(replaced map[string]bool) {
	for i := range r.edits {
		if e := &r.edits[i]; e.after.Definition != nil {
			e.unmoored = replaced[holderOf(e.after.Definition)]
		}
	}
	for i, after := range r.to.objects {
		if holder := holderOf(after.Definition); holder != "" && replaced[holder] && r.origins[i] != level.New {
			r.edits = append(r.edits, edit{r.from.objects[r.origins[i]], after, true})
		}
	}
}

// holderOf returns the id of what an object is attached or joined to, or "".
func holderOf(o *level.Object) string {
	if o.Joint != nil {
		return cmp.Or(o.Parent, o.Joint.To)
	}
	return o.Parent
}

// keepsEntity reports whether the object is changed in place. Otherwise one goes and another comes.
func (e *edit) keepsEntity() bool {
	a, b := e.before.Definition, e.after.Definition
	if a == nil || b == nil || kindOf(a) != kindOf(b) || a.Fleet != b.Fleet || kindOf(a) == KindItem {
		return false
	}
	return kindOf(a) != KindScenery || IsScenery(a) && IsScenery(b)
}

// Patch returns what turns the first level into the second, as [level.Diff] does.
func (r *Revision) Patch() []byte { return level.Diff(r.from.Level, r.to.Level, r.origins) }

// Fleet is [Blueprint.Fleet] for the things that the revision adds.
func (r *Revision) Fleet(room string) iter.Seq2[Identity, []byte] {
	var added []Object
	for _, e := range r.edits {
		if e.after.Definition != nil && !e.keepsEntity() {
			added = append(added, e.after)
		}
	}
	return fleetOf(added, room)
}

// ChangesThings reports whether anything but scenery differs.
func (r *Revision) ChangesThings() bool {
	for _, e := range r.edits {
		for _, o := range [...]*level.Object{e.before.Definition, e.after.Definition} {
			if o != nil && kindOf(o) != KindScenery {
				return true
			}
		}
	}
	return false
}
