package scenario

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/headless"
)

// played returns the line of every tick of a scenario, and how that ended.
func played(t *testing.T, path string) (lines []Line, err error) {
	t.Helper()
	s, err := assets.LoadScenario(path)
	if err != nil {
		t.Fatal(err)
	}
	err = Run(t.Context(), s, headless.Config{}, 1, func(line Line) error { lines = append(lines, line); return nil })
	return lines, err
}

func written(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scenario.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func vec(v [3]float32) physics.Vec3 { return physics.Vec3{X: v[0], Y: v[1], Z: v[2]} }

// inFarm returns something's state in the haul's first world, or as it would be there had the gate led on.
func inFarm(t *testing.T, line Line, name string) (pose physics.Pose, velocity physics.Vec3, room string) {
	t.Helper()
	turn := physics.QuatFromYaw(-1.1 - math.Pi)
	back := physics.Pose{Position: physics.Vec3{Z: -24}.Sub(turn.Rotate(physics.Vec3{X: 10, Y: 5, Z: -7})), Rotation: turn}
	for id, shift := range map[string]physics.Pose{"farm:1": {Rotation: physics.IdentityQuat()}, "market:1": back} {
		o, found := line.Rooms[id].Objects[name]
		if away, ok := line.Rooms[id].Objects[name+"@farm:1"]; ok {
			o, found = away, true
		}
		if traveler, ok := line.Rooms[id].Travelers[name]; ok {
			o, found = Object{traveler.Position, [4]float32{3: 1}, traveler.Velocity}, true
		}
		if found && room != "" {
			t.Fatalf("on tick %d, %s is in two rooms", line.Tick, name)
		} else if q := o.Rotation; found {
			pose = shift.Mul(physics.Pose{Position: vec(o.Position), Rotation: physics.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}})
			velocity, room = shift.Rotation.Rotate(vec(o.Velocity)), id
		}
	}
	return pose, velocity, room
}

func TestALoadedCartCrossesWithoutAPause(t *testing.T) {
	lines, err := played(t, "../../../examples/haul.json")
	if err != nil {
		t.Fatal(err)
	}
	objects := []string{"cart", "trailer", "crate"}
	speeds := map[string]float32{"cart": 8, "trailer": 8, "crate": 8, "driver": 8, "rider": 8, "stander": 8, "farmer": 4, "shopper": 4}
	crossedOn := map[int]int{}
	// From top speed before the gate until well after the commit.
	for i := 320; i < 420; i++ {
		for name, speed := range speeds {
			from, was, source := inFarm(t, lines[i-1], name)
			to, is, room := inFarm(t, lines[i], name)
			if source != room {
				crossedOn[i]++
			}
			slip := to.Position.Sub(from.Position.AddScaled(was, 1.0/physics.TickRate)).Length()
			turned := slices.Contains(objects, name) && math.Abs(float64(to.Rotation.Dot(from.Rotation))) < 0.99999
			if is.Length() < speed-0.1 || is.Sub(was).Length() > 0.05 || slip > 0.002 || turned {
				t.Fatalf("on tick %d, %s went from %v at %v to %v at %v", i+1, name, from, was, to, is)
			}
		}
	}
	if len(crossedOn) != 1 {
		t.Fatalf("by tick, so many crossed: %v; want all six on one", crossedOn)
	}
	for tick, count := range crossedOn {
		if count != 6 || tick > 380 {
			t.Errorf("%d crossed on tick %d", count, tick)
		}
	}
}

func TestAFleetKeepsItsPlainIdUnlessThatIsTaken(t *testing.T) {
	const cart = `{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [9, 0.6, 0], "vehicle": {}, "scope": "fleet"}`
	lines, err := played(t, written(t, `{"format": 1, "commitDelay": 0.1, "travelers": [{"name": "ann", "position": [7.5, 0, 0]}],
		"worlds": [{"format": 1, "id": "a", "terrain": {}, "objects": [`+cart+`]}, {"format": 1, "id": "b", "terrain": {}, "objects": [`+cart+`]}],
		"steps": [{"press": {"ann": "interact"}, "expect": {"objects": {"cart": {}}}},
			{"visit": {"ann": "b:2"}, "ticks": 10, "expect": {"travelers": {"ann": {"room": "b:2", "seat": "cart/1"}}}},
			{"visit": {"ann": "b:1"}, "ticks": 10, "expect": {"objects": {"cart@a": {"room": "b:1"}, "cart": {"room": "b:1"}}}}]}`))
	if err != nil || len(lines[0].Rooms["a:2"].Objects) > 0 || len(lines[20].Rooms["a:1"].Objects) > 0 {
		t.Errorf("got %v, from %v to %v", err, lines[0], lines[20])
	}
}

func TestWhatATraceDoesNotShowCanBeExpected(t *testing.T) {
	_, err := played(t, written(t, `{"format": 1, "worlds": [{"format": 1, "id": "a", "terrain": {}}], "travelers": [{"name": "ann"}], "steps": [
		{"visit": {"ann": "a:1"}, "expect": {"travelers": {"ann": {"notice": null}}}},
		{"expect": {"flags": {"a:2": []}, "travelers": {"ann": {"notice": null, "keepsakes": [], "resources": {"coin": 0}}}}},
		{"expect": {"flags": {"a:2": ["lit"]}, "travelers": {"ann": {"notice": "already", "keepsakes": ["key"], "resources": {"coin": 2}}}}}]}`))
	want := []string{
		`after tick 1, notices are ["You cannot cross: you are in that room already."], expected none`,
		`after tick 3, notices are [], expected one with "already"`,
		`after tick 3, keepsakes are [], expected ["key"]`,
		`after tick 3, the count of "coin" is 0, expected 2`,
		`after tick 3, flags are [], expected ["lit"]`,
	}
	if err == nil || !slices.EqualFunc(strings.Split(err.Error(), "\n"), want, strings.HasSuffix) {
		t.Errorf("got %v", err)
	}
}

func TestAFleetItemIsTakenHandedOverAndDropped(t *testing.T) {
	_, err := played(t, written(t, `{"format": 1, "commitDelay": 0.1,
		"worlds": [{"format": 1, "id": "a", "terrain": {}, "objects": [{"id": "key", "position": [0, 0.3, 0], "item": {}, "scope": "fleet",
			"grants": {"flag": "found", "keepsake": "Finder", "resources": {"coins": 5}}}]}],
		"travelers": [{"name": "ann", "position": [1, 0, 0]}, {"name": "bo", "position": [2, 0, 0]}],
		"steps": [
			{"press": {"ann": "interact"}, "ticks": 20, "expect": {"flags": {"a:1": ["found"], "a:2": []},
				"travelers": {"ann": {"items": ["key"], "keepsakes": ["Finder"], "resources": {"coins": 5}}}}},
			{"handOver": {"ann": {"item": "key", "to": "bo"}}, "ticks": 20, "expect": {"travelers": {"ann": {"items": []}, "bo": {"items": ["key"]}}}},
			{"visit": {"bo": "a:2"}, "ticks": 20, "expect": {"travelers": {"bo": {"room": "a:2", "items": ["key"]}}}},
			{"drop": {"bo": "key"}, "ticks": 20, "expect": {"travelers": {"bo": {"items": []}}}}]}`))
	if err != nil {
		t.Error(err)
	}
}
