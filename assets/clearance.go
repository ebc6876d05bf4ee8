package assets

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// An island crosses only once its centre has passed a doorway's plane, so its
// front half must have somewhere to go. These measure that place, in metres.
const (
	walkerDepth, walkerHeight = 1, 1.8
	// jamb is how far a doorway's posts may stand into its sides.
	jamb = 0.3
	// A floor may be a step higher than just before, or a drop lower.
	stepUp, dropDown = 0.36, 2
	// The space is tried in cells of this size, or wider ones if there would be over maxColumns.
	cellSize, maxColumns = 0.25, 128
	// graze is the depth up to which an overlap is no obstacle.
	graze = 0.03
)

// checkClearance reports each walk-through doorway that has no clear floor beyond it.
func (l *loader) checkClearance(w *world) {
	if !slices.ContainsFunc(w.level.Doorways, func(d level.Doorway) bool { return d.WalkThrough }) {
		return
	}
	ground, err := newSurvey(w.level)
	if err != nil {
		l.report.Addf(w.id, "cannot be surveyed: %v", err)
		return
	}
	for i := range w.level.Doorways {
		if d := &w.level.Doorways[i]; d.WalkThrough {
			depth, user := depthBeyond(w.level, d)
			if fault := ground.faultBeyond(d, depth); fault != "" {
				l.report.Addf(w.routes[i].walkThrough, "the doorway %q has %s; allowed: clear floor across its width and %.1f m beyond it, for %s",
					d.ID, fault, depth, user)
			}
		}
	}
}

// depthBeyond returns how far past a doorway anything of its world reaches before it crosses, and what does.
func depthBeyond(l *level.Level, d *level.Doorway) (depth float32, user string) {
	depth, user = walkerDepth, "a walker"
	for i := range l.Objects {
		o := &l.Objects[i]
		if o.Vehicle == nil || o.Joint != nil || o.Box.X > d.Width {
			continue
		}
		afloat := l.Sea != nil && d.Position.Y-l.Sea.Level <= dropDown
		if nose := o.Box.Z/2 + o.Vehicle.Speed/physics.TickRate; nose > depth && (o.Vehicle.Drive != level.Water || afloat) {
			depth, user = nose, fmt.Sprintf("the nose of %q", o.ID)
		}
	}
	return depth, user
}
