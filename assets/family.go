package assets

import (
	"cmp"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// maxAncestors is the most parents above an object.
const maxAncestors = 8

// family finds a world's objects by id, to follow parents and joints.
type family map[thingID]*objectFile

func newFamily(files []*objectFile) family {
	kin := make(family, len(files))
	for _, f := range files {
		kin[f.ID] = f
	}
	delete(kin, "")
	return kin
}

// frameOf returns an object's position and rotation in the world. A child's are given in its parent's frame.
func (kin family) frameOf(f *objectFile) physics.Pose {
	frame := f.ownFrame()
	if f.Parent == "" {
		return frame
	}
	at, parent := f.At("parent"), kin[f.Parent]
	switch {
	case parent == nil:
		var ids []string
		for _, id := range slices.Sorted(maps.Keys(kin)) {
			ids = append(ids, string(id))
		}
		at.Reportf("there is no object %s%s", schema.Quote(string(f.Parent)), schema.Alternatives(string(f.Parent), ids))
	case parent.Item != nil:
		at.Reportf("an item does not hold anything; allowed: any other object")
	}
	for depth := 0; parent != nil; depth, parent = depth+1, kin[parent.Parent] {
		if depth == maxAncestors {
			at.Reportf("leads into a loop or a long line; allowed: at most %d parents above an object", maxAncestors)
			break
		}
		frame = parent.ownFrame().Mul(frame)
	}
	return frame
}

func (f *objectFile) ownFrame() physics.Pose {
	return physics.Pose{Position: vec3(f.Position), Rotation: physics.QuatFromEuler(vec3(f.Rotation))}
}

// holder returns the object that f is attached or joined to, or nil.
func (kin family) holder(f *objectFile) *objectFile {
	if f.Joint != nil {
		return kin[cmp.Or(f.Parent, f.Joint.To)]
	}
	return kin[f.Parent]
}

// isTemplate reports whether an object is a template or a piece of one, and checks that it can be.
func (kin family) isTemplate(f *objectFile) bool {
	top := f
	for range maxChain + maxAncestors {
		top = cmp.Or(kin.holder(top), top)
	}
	if f.Template && !top.Template {
		f.At("template").Reportf("is held by %q, which is placed; allowed: a template that is free, or held by another", top.ID)
	}
	if !top.Template {
		return false
	}
	for _, field := range []string{"door", "path", "scope"} {
		if f.Has(field) {
			f.At(field).Reportf("this object is of the template %q; allowed: only on an object that is placed", top.ID)
		}
	}
	return true
}

// checkFleets refuses children of the fleet. The compiled objects are parallel to their files.
func (kin family) checkFleets(files []*objectFile, objects []level.Object) {
	fleet := map[*objectFile]bool{}
	for i, f := range files {
		if objects[i].Fleet {
			fleet[f] = true
		}
	}
	for _, f := range files {
		if fleet[kin[f.Parent]] {
			f.At("parent").Reportf("%q is of the fleet, so most rooms do not have it; allowed: an object that every room has", f.Parent)
		}
	}
}
