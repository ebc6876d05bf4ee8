package inspect

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
)

// tolerance is how far a static object may be from its place, in metres.
const tolerance = 0.001

// Difference is one way in which a room is not as its world file has it.
type Difference struct {
	ID string `json:"id"`
	// Kind is missing, away, extra, body, position or definition.
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
}

func driftOf(subject Subject) (any, error) {
	file, err := subject.File()
	if err != nil {
		return nil, fmt.Errorf("the world file cannot be compared: %w", err)
	}
	blueprint, err := sim.NewBlueprint(file)
	if err != nil {
		return nil, err
	}
	live := subject.Census
	fresh, err := blueprint.Census(live.Room)
	if err != nil {
		return nil, err
	}
	differences := slices.Concat(driftOfObjects(fresh, live), driftOfRest(file, live))
	slices.SortStableFunc(differences, func(a, b Difference) int { return cmp.Compare(a.ID, b.ID) })
	return map[string]any{"differences": append([]Difference{}, differences...)}, nil
}

func ownByID(c *sim.Census) map[string][]*sim.Specimen {
	own := map[string][]*sim.Specimen{}
	for i := range c.Specimens {
		if x := &c.Specimens[i]; isOwn(x, c.Room) {
			own[x.Object.ID] = append(own[x.Object.ID], x)
		}
	}
	return own
}

func driftOfObjects(fresh, live *sim.Census) (differences []Difference) {
	here := ownByID(live)
	for id, copies := range ownByID(fresh) {
		want := copies[0]
		switch {
		case here[id] != nil:
		case live.Absent[want.Key] || want.Object.Fleet:
			differences = append(differences, Difference{id, "away", "it is in another room, with a traveler who has left, or has been destroyed in play"})
		default:
			differences = append(differences, Difference{id, "missing", "the file has it, and the room does not"})
		}
		for _, got := range here[id] {
			if kind, detail := compare(want, got); kind != "" {
				differences = append(differences, Difference{id, kind, detail})
			}
		}
		delete(here, id)
	}
	for id := range here {
		differences = append(differences, Difference{id, "extra", "the room has it, and the file does not"})
	}
	return differences
}

func compare(want, got *sim.Specimen) (kind, detail string) {
	// Its place has been compared already, with a tolerance.
	unplaced := *got.Object
	if want.Body == sim.StaticBody {
		unplaced.Pose.Position = want.Object.Pose.Position
	}
	switch distance := got.Pose.Position.Sub(want.Pose.Position).Length(); {
	case got.Body != want.Body:
		return "body", fmt.Sprintf("it is %s in the room, and %s in the file", got.Body, want.Body)
	case want.Body == sim.StaticBody && distance > tolerance:
		return "position", fmt.Sprintf("it is at %v in the room, %.4g m from %v in the file", pointOf(got.Pose.Position), distance, pointOf(want.Pose.Position))
	case !bytes.Equal(unplaced.Encode(), want.Object.Encode()):
		return "definition", "its other fields differ"
	default:
		return "", ""
	}
}

func driftOfRest(file *level.Level, live *sim.Census) (differences []Difference) {
	if !level.SameTerrain(file, live.Level) {
		differences = append(differences, Difference{sim.TerrainKey, "definition", "the room's terrain is of another recipe"})
	} else if g := live.Ground; g != nil && g.Version() > 0 {
		differences = append(differences, Difference{sim.TerrainKey, "position", fmt.Sprintf("%d brushes have changed it in play", g.Version())})
	}
	for _, want := range file.Doorways {
		if got := live.Level.Doorway(want.ID); got == nil {
			differences = append(differences, Difference{"doorway:" + want.ID, "missing", "the file has it, and the room does not"})
		} else if *got != want {
			differences = append(differences, Difference{"doorway:" + want.ID, "definition", "its fields differ"})
		}
	}
	for _, got := range live.Level.Doorways {
		if file.Doorway(got.ID) == nil {
			differences = append(differences, Difference{"doorway:" + got.ID, "extra", "the room has it, and the file does not"})
		}
	}
	return differences
}
