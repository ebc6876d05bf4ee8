package assets

import (
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func routeWith(fields string) string { return worldWith(`"routes": [{"id": "r", ` + fields + `}]`) }

func TestRoutesCompileWithTheirDefaults(t *testing.T) {
	got := mustLoad(t, worldWith(`"routes": [
		{"id": "lap", "points": [[1, 2], [3, 4], [1, 2]]},
		{"id": "dash", "label": "The dash", "width": 3, "points": [[0, 0], [0, -0.5]]}]`))
	wantEqual(t, got.Course("lap"), &level.Course{ID: "lap", Label: "lap", Width: 8, Points: [][2]float32{{1, 2}, {3, 4}, {1, 2}}})
	wantEqual(t, got.Course("dash"), &level.Course{ID: "dash", Label: "The dash", Width: 3, Points: [][2]float32{{0, 0}, {0, -0.5}}})
	wantEqual(t, got.Course("other"), nil)
}

func TestCourseRefusals(t *testing.T) {
	const leg = `"points": [[0, 0], [0, 1]]`
	refusals{
		routeWith(`"label": "x"`):                                             "routes[0].points: is missing",
		routeWith(`"points": [[0, 0]]`):                                       "routes[0].points: has 1 value",
		routeWith(`"points": [[0, 0], [0, 1, 2]]`):                            "routes[0].points[1]: has 3 values",
		routeWith(`"points": [[0, 0], [0, 1e9]]`):                             "routes[0].points[1][1]: 1e9 is out of range",
		routeWith(`"points": [[0, 0], [0, 9], [0.3, 9]]`):                     "routes[0].points[2]: is 0.3 from the point before it; allowed: at least 0.5",
		routeWith(`"points": [` + strings.Repeat("[0,0],[0,1],", 2049) + `]`): "routes[0].points: has 4098 values",
		routeWith(leg + `, "width": 0`):                                       "routes[0].width: 0 is out of range",
		routeWith(leg + `}, {"id": "r", ` + leg):                              `routes[1].id: "r" is already used on line 1`,
	}.check(t)
}
