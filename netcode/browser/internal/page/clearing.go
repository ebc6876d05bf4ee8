package page

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/physics"
)

// offCourses leaves out the trees within a route's width: nothing collides with them, so whoever follows it would drive through.
func offCourses(trees []ground.Plant, courses []level.Course) []ground.Plant {
	for _, course := range courses {
		for i := 1; i < len(course.Points); i++ {
			from, to := course.Points[i-1], course.Points[i]
			leg := physics.Vec3{X: to[0] - from[0], Z: to[1] - from[1]}
			trees = slices.DeleteFunc(trees, func(tree ground.Plant) bool {
				offset := physics.Vec3{X: tree.Position.X - from[0], Z: tree.Position.Z - from[1]}
				along := min(1, max(0, offset.Dot(leg)/leg.Dot(leg)))
				return offset.Sub(leg.Scale(along)).Length() < course.Width/2
			})
		}
	}
	return trees
}
