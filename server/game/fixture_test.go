package game_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/server/game"
)

type fields = game.Fields

// flat is a floor with a walk-through doorway 6 m ahead of the spawn, which leads to another world's.
func flat(id, to string) game.World {
	return game.NewWorld(id).
		Add("objects", fields{"id": "floor", "box": []int{60, 1, 60}, "position": []float32{0, -0.5, 0}}).
		Add("doorways", fields{
			"id": "arch", "position": []int{0, 0, -6}, "size": []int{4, 3}, "walkThrough": true, "to": fields{"world": to, "instance": 1, "doorway": "arch"},
		})
}

func yardAndHall(inYard ...fields) []game.World {
	return []game.World{flat("yard", "hall").Add("objects", inYard...), flat("hall", "yard")}
}

var cart = fields{
	"id": "cart", "box": []float32{1.6, 0.3, 2.4}, "position": []float32{0, 0.6, 2.2}, "mass": 200,
	"vehicle": fields{"speed": 4, "seats": [][]float32{{-0.4, -0.3}, {0.4, -0.3}}},
}

// diary is what a game's hooks have been called with.
type diary struct{ lines []string }

func (d *diary) note(r *game.Room, what ...any) {
	d.lines = append(d.lines, r.Name()+" "+fmt.Sprint(what...))
}

// visits notes all coming and going.
func (d *diary) visits(g *game.Game) *game.Game {
	g.OnJoin = func(r *game.Room, v game.Visit) { d.note(r, "join ", v.Name, " ", v.World, "/", v.Doorway) }
	g.OnLeave = func(r *game.Room, v game.Visit) { d.note(r, "leave ", v.Name, " ", v.World, "/", v.Doorway) }
	return g
}

// expect wants exactly these lines since the last call, in any order.
func (d *diary) expect(t *testing.T, after string, want ...string) {
	t.Helper()
	slices.Sort(d.lines)
	if slices.Sort(want); !slices.Equal(d.lines, want) {
		t.Errorf("after %s the hooks had %q, want %q", after, d.lines, want)
	}
	d.lines = nil
}
