package layout

import "github.com/wayfare/wayfare/physics/internal/geom"

// BoxBatch names eight pairs of bodies that are boxes, and where to put the result of testing each.
type BoxBatch struct {
	Count int32
	_     [Width - 1]int32
	A, B  Indices
	Test  Indices
}

// BoxTest is what the faces of two boxes tell about the next tick.
type BoxTest struct {
	Apart   float32 // above 0 if they stay more than a margin apart
	Slack   float32 // how far they may move before they are tested again
	Grazes  float32 // above 0 if one stays outside a face of the other, within the slop
	Overlay         // of that face
}

// Overlay is the nearest face of one box as seen from a face of the other.
type Overlay struct {
	Corners        [4][3]float32 // in Frame, from the other's centre
	Frame          geom.Axes     // two along the other's face, and one out of it
	Half           [3]float32    // the other's size along those
	Origin         geom.Vec3     // A's centre, from the other's
	Normal, Offset geom.Vec3     // as in a Manifold
	Margin         float32       // the widest gap that counts as a contact
}
