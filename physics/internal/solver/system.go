package solver

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
)

// A system is the lower half of a joint's symmetric matrix, and then its factors L·D·Lᵀ. It is in float64 because a small
// body on a long arm turns millions of times more easily than it shifts, and the shift must survive the sum.
type system struct {
	size  int
	cells [jointRows][jointRows]float64
}

// add takes in one body, given the torque on it of each row.
func (s *system) add(m *layout.Motion, torques *[jointRows]geom.Vec3) {
	t := &m.InverseInertia
	for i, torque := range torques[:s.size] {
		x, y, z := dot(torque, float64(t[0]), float64(t[1]), float64(t[2])),
			dot(torque, float64(t[1]), float64(t[3]), float64(t[4])), dot(torque, float64(t[2]), float64(t[4]), float64(t[5]))
		for j, other := range torques[:i+1] {
			s.cells[i][j] += dot(other, x, y, z)
		}
		if i < pushRows {
			s.cells[i][i] += float64(m.InverseMass)
		}
	}
}

func dot(v geom.Vec3, x, y, z float64) float64 {
	return float64(float64(v.X)*x) + float64(float64(v.Y)*y) + float64(float64(v.Z)*z)
}

func (s *system) factor() {
	const least = 1e-12 // share of a diagonal below which what is left of it is rounding
	for i := range s.size {
		row := &s.cells[i]
		var scaled [jointRows]float64
		pivot := row[i]
		for j := range i {
			scaled[j] = row[j]
			for k := range j {
				scaled[j] -= float64(scaled[k] * s.cells[j][k])
			}
			row[j] = scaled[j] / s.pivot(j)
			pivot -= float64(scaled[j] * row[j])
		}
		row[i] = max(pivot, float64(row[i]*least))
	}
}

func (s *system) pivot(row int) float64 { return s.cells[row][row] }

// eliminate is the first half of solving. It leaves the last unknown solved.
func (s *system) eliminate(x *[jointRows]float64) {
	for i := range s.size {
		for j := range i {
			x[i] -= float64(s.cells[i][j] * x[j])
		}
	}
	for i := range s.size {
		x[i] /= s.pivot(i)
	}
}

// soften comes between the halves, and has each row give up a share of the impulse that it would end with. A hinge's last
// row gives up nothing and makes up for the others, or a door that friction should hold would creep.
func (s *system) soften(x *[jointRows]float64, impulses *[jointRows]float32, share float64, hinge bool) {
	soft := s.size
	if hinge {
		soft = hingeRow
	}
	for i := range soft {
		total := float64(impulses[i])
		for j := i + 1; j < s.size; j++ {
			total += float64(s.cells[j][i] * float64(impulses[j]))
		}
		given := float64((total - x[i]) * share)
		if x[i] += given; hinge {
			x[hingeRow] -= float64(float64(s.cells[hingeRow][i]*s.pivot(i))*given) / s.pivot(hingeRow)
		}
	}
}

// substitute is the second half. It solves the other unknowns to suit the last, even if that was changed.
func (s *system) substitute(x *[jointRows]float64) {
	for i := s.size - 1; i > 0; i-- {
		for j := range i {
			x[j] -= float64(s.cells[i][j] * x[i])
		}
	}
}
