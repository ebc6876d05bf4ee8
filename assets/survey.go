package assets

import (
	"fmt"
	"math"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/physics"
)

// survey is the part of a level that never moves.
type survey struct {
	*physics.World
	sea   *level.Sea
	names map[physics.BodyID]string
}

func newSurvey(l *level.Level) (*survey, error) {
	s := &survey{World: physics.NewWorld(physics.Settings{}), sea: l.Sea, names: map[physics.BodyID]string{}}
	land, err := ground.New(l)
	if err != nil {
		return nil, err
	}
	if land != nil {
		s.names[s.AddBody(physics.BodySettings{Kind: physics.Static, Shape: land.Terrain().Shape()})] = "the terrain"
	}
	for i := range l.Objects {
		if o := &l.Objects[i]; o.Item == nil && o.Mass == 0 && o.Path == nil && o.Door == nil && !o.Sensor && !o.Kinematic && o.Parent == "" {
			shape, err := o.Shape()
			if err != nil {
				return nil, err
			}
			s.names[s.AddBody(physics.BodySettings{Kind: physics.Static, Shape: shape, Pose: o.Pose})] = fmt.Sprintf("%q", o.ID)
		}
	}
	return s, nil
}

// faultBeyond follows the floor away from a doorway's plane, a row of cells at a time,
// and describes the first cell that is blocked or has no floor. It returns "" if none is.
func (s *survey) faultBeyond(d *level.Doorway, depth float32) string {
	frame, width := d.Frame(), max(d.Width-2*jamb, d.Width/2)
	columns, rows := min(math.Ceil(float64(width/cellSize)), maxColumns), math.Ceil(float64(depth/cellSize))
	cell := physics.Vec3{X: width / float32(columns), Z: depth / float32(rows)}
	centre := func(column, row int) physics.Vec3 {
		return frame.Apply(physics.Vec3{X: (float32(column)+0.5)*cell.X - width/2, Z: -(float32(row) + 0.5) * cell.Z})
	}
	// The threshold itself may be somewhat above or below the ground.
	floors := make([]float32, int(columns))
	for column := range floors {
		floors[column], _ = s.floorAt(centre(column, -1), d.Position.Y+min(1, d.Height/2)-stepUp, d.Position.Y)
	}
	for row := range int(rows) {
		for column, before := range floors {
			at := centre(column, row)
			floor, found := s.floorAt(at, before, before)
			// Across a wide cell, a slope of its own rises too.
			bottom, top := floor+stepUp+(cell.X-min(cell.X, cellSize))/2, min(floor+walkerHeight, d.Position.Y+d.Height)
			at.Y, cell.Y = (bottom+top)/2, max(top-bottom, 2*graze)
			if hit, ok := s.Overlap(physics.Box(cell), physics.Pose{Position: at, Rotation: frame.Rotation}, physics.Filter{}); ok && hit.Depth > graze {
				return fmt.Sprintf("%s in the way, %.1f m beyond it", s.names[hit.Body], float32(row)*cell.Z)
			}
			if !found {
				return fmt.Sprintf("no floor %.1f m beyond it", float32(row)*cell.Z)
			}
			floors[column] = floor
		}
	}
	return ""
}

// floorAt returns the height of the ground or water at a point, from a step above near to a drop below it.
func (s *survey) floorAt(at physics.Vec3, near, otherwise float32) (height float32, found bool) {
	const lane = 0.1 // The width of a crack between two slabs that nothing falls into.
	at.Y = near + stepUp
	for _, aside := range [...]physics.Vec3{{}, {X: lane, Z: lane}} {
		if hit, ok := s.CastRay(at.Add(aside), physics.Vec3{Y: -stepUp - dropDown}, physics.Filter{}); ok && hit.Distance > 0 {
			return hit.Point.Y, true
		}
	}
	if s.sea != nil && s.sea.Level >= near-dropDown {
		return min(s.sea.Level, otherwise), true
	}
	return otherwise, false
}
