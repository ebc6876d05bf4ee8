package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// neighbours are the six samples that share an edge with one, in order round it.
var neighbours = [6]struct{ x, z int }{{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}

// A fan is the edges that leave one sample.
type fan struct {
	hub    geom.Vec3 // from the box's centre
	spokes [len(neighbours)]geom.Vec3
	inside [len(neighbours)]bool
}

// around tests the box against a sample, and against the three edges that lead from it to greater x and z.
func (g *Ground) around(x, z int, span terrain.Span, floor float32) {
	const cliff = -1000 // in cells: the field's border is a ridge with a sheer drop behind it
	vertex, cell := g.field.Vertex(x, z), g.field.Cell
	f := fan{hub: vertex.Sub(g.box.Center)}
	for i, n := range &neighbours {
		rise := geom.Mul(cliff, cell)
		if f.inside[i] = x+n.x >= 0 && x+n.x <= g.field.CellsX && z+n.z >= 0 && z+n.z <= g.field.CellsZ; f.inside[i] {
			rise = g.field.Sample(x+n.x, z+n.z) - vertex.Y
		}
		f.spokes[i] = geom.V(geom.Mul(float32(n.x), cell), rise, geom.Mul(float32(n.z), cell))
	}
	ridges := false
	for i := 1; i <= 3; i++ {
		// The spokes on either side add up to this one where the two triangles are in one plane.
		if !f.inside[i] || f.spokes[i].Y-f.spokes[i-1].Y-f.spokes[i+1].Y <= geom.Mul(tuning.Crease, cell) {
			continue
		}
		ridges = true
		if x+neighbours[i].x <= span.X1+1 && z+neighbours[i].z <= span.Z1+1 && vertex.Y+geom.Max(f.spokes[i].Y, 0) >= floor {
			g.ridge(&f, i)
		}
	}
	if vertex.Y >= floor && (ridges || f.bendsBehind(cell)) {
		g.peak(&f)
	}
}

// bendsBehind reports whether any of the other three edges is a ridge.
func (f *fan) bendsBehind(cell float32) bool {
	for i := 4; i <= 6; i++ {
		if f.spokes[i%6].Y-f.spokes[i-1].Y-f.spokes[(i+1)%6].Y > geom.Mul(tuning.Crease, cell) {
			return true
		}
	}
	return false
}

// fallsAway reports whether a spoke stays behind the plane that has a normal. If one does not, the ground is deeper in the
// box farther along it, and the contact is there instead.
func fallsAway(spoke, normal geom.Vec3) bool {
	rise := spoke.Dot(normal)
	return rise <= 0 || geom.Mul(rise, rise) <= geom.Mul(tuning.NormalTolerance*tuning.NormalTolerance, spoke.LengthSquared())
}

// peak offers the hub to each face of the box that it is under.
func (g *Ground) peak(f *fan) {
	local, half := geom.Array(g.box.Axes.In(f.hub)), geom.Array(g.box.Half)
	for k, axis := range &g.box.Axes {
		u, v := following[k], following[k+1]
		if geom.Abs(local[u]) > half[u] || geom.Abs(local[v]) > half[v] {
			continue
		}
		normal := axis.Scale(geom.CopySign(1, axis.Y))
		supports := true
		for _, spoke := range &f.spokes {
			supports = supports && fallsAway(spoke, normal)
		}
		if supports && normal.Y > tuning.NormalTolerance {
			g.offer(f.hub, normal, -f.hub.Dot(normal)-half[k])
		}
	}
}

// ridge offers the places where the box's lower edges cross over a spoke.
func (g *Ground) ridge(f *fan, i int) {
	const parallel = 0.01 // squared sine below which corners and peaks do as well
	spoke, half := f.spokes[i], geom.Array(g.box.Half)
	for k, axis := range &g.box.Axes {
		across := spoke.Cross(axis)
		squared := across.LengthSquared()
		if squared < geom.Mul(parallel, spoke.LengthSquared()) {
			continue
		}
		normal := across.Scale(geom.CopySign(1/geom.Sqrt(squared), across.Y))
		if normal.Y <= tuning.NormalTolerance || !fallsAway(f.spokes[i-1], normal) || !fallsAway(f.spokes[i+1], normal) {
			continue
		}
		u, v := g.box.Axes[following[k]], g.box.Axes[following[k+1]]
		for edge := range 4 {
			signU, signV := float32(edge&1*2-1), float32(edge&2-1)
			// The normal must also be one that this edge of the box can have.
			if geom.Mul(u.Dot(normal), signU) > tuning.NormalTolerance || geom.Mul(v.Dot(normal), signV) > tuning.NormalTolerance {
				continue
			}
			middle := u.Scale(geom.Mul(signU, half[following[k]])).AddScaled(v, geom.Mul(signV, half[following[k+1]]))
			between := middle.Sub(f.hub)
			onSpoke, onEdge := between.Cross(axis).Dot(across)/squared, between.Cross(spoke).Dot(across)/squared
			if onSpoke >= 0 && onSpoke <= 1 && geom.Abs(onEdge) <= half[k] {
				g.offer(middle.AddScaled(axis, onEdge), normal, between.Dot(normal))
			}
		}
	}
}
