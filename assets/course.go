package assets

import (
	"cmp"
	"math"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// courseFile is an entry of a world's "routes".
type courseFile struct {
	schema.Node
	ID     thingID         `json:"id" required:"true"`
	Label  label           `json:"label"`
	Width  float32         `json:"width" range:"1 100" default:"8"`
	Points [][2]coordinate `json:"points" required:"true" count:"2 4096"`
}

// minLeg is the least distance between a route's points that gives a direction worth steering by.
const minLeg = 0.5

func compileCourses(files []courseFile) (courses []level.Course) {
	ids := uniqueIDs{}
	for i := range files {
		if f := &files[i]; f.Exists() {
			ids.claim(string(f.ID), f.At("id"))
			courses = append(courses, f.compile())
		}
	}
	return courses
}

func (f *courseFile) compile() level.Course {
	course := level.Course{ID: string(f.ID), Label: cmp.Or(string(f.Label), string(f.ID)), Width: f.Width}
	for i, point := range f.Points {
		course.Points = append(course.Points, [2]float32{float32(point[0]), float32(point[1])})
		if i == 0 || !f.Sound("points") {
			continue
		}
		if leg := math.Hypot(float64(point[0]-f.Points[i-1][0]), float64(point[1]-f.Points[i-1][1])); leg < minLeg {
			f.At("points").Index(i).Reportf("is %.3g from the point before it; allowed: at least %v", leg, minLeg)
		}
	}
	return course
}
