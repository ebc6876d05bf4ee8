package page

import (
	"reflect"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
)

// revise gives a room that was in the last view, on another release, to the scene. It returns nil if there is none.
func (r *roster) revise(scene *netcode.Scene) *entry {
	for name, e := range r.rooms {
		before := r.levels[name.release].Level
		if name.room != scene.Room || e.seen == r.view || before == nil || scene.Level == nil {
			continue
		}
		if r.levels[scene.Release].Level == nil {
			r.levels[scene.Release] = told{Level: scene.Level}
			r.publish(describeRevision(name.release, before, scene))
		}
		keepsLand := isSameLand(before, scene.Level)
		if !keepsLand {
			delete(r.grounds, e.handle)
		}
		delete(r.rooms, name)
		r.rooms[nameOf(scene)] = e
		r.publish(Object{"type": "revised", "handle": e.handle, "release": scene.Release, "keepsLand": keepsLand})
		return e
	}
	return nil
}

// describeRevision has only the objects that are new. Its runs say where the page finds each: see level.Run.
func describeRevision(from string, before *level.Level, scene *netcode.Scene) Object {
	places, drawn := make([]int, len(before.Objects)), 0
	for i := range before.Objects {
		if places[i] = drawn; sim.IsScenery(&before.Objects[i]) {
			drawn++
		}
	}
	var origins []int
	fresh := *scene.Level
	fresh.Objects = nil
	for i, origin := range level.Origins(before, scene.Level) {
		switch o := &scene.Level.Objects[i]; {
		case !sim.IsScenery(o):
		case origin == level.New:
			origins, fresh.Objects = append(origins, level.New), append(fresh.Objects, *o)
		default:
			origins = append(origins, places[origin])
		}
	}
	runs := []any{}
	for _, run := range level.Runs(origins) {
		runs = append(runs, []any{run.First, run.Count})
	}
	return Object{"type": "level", "release": scene.Release, "level": describeLevel(&fresh), "revises": Object{"release": from, "runs": runs}}
}

// isSameLand reports whether the page can keep what it has built of the ground, and only look for changes of height.
func isSameLand(a, b *level.Level) bool {
	return a.Terrain != nil && b.Terrain != nil && reflect.DeepEqual(a.Sea, b.Sea) && reflect.DeepEqual(describeTerrain(a.Terrain), describeTerrain(b.Terrain))
}

// preview is an editor's draft, which only this page sees.
type preview struct {
	release string
	level   *level.Level
	ground  *ground.Ground
	view    netcode.View
}

// Preview has the rooms of a level's world drawn with its scenery and its ground. With no bytes, it ends that.
func (f *Framer) Preview(encoded []byte) (err error) {
	last := f.preview
	if f.preview = nil; len(encoded) == 0 {
		return nil
	}
	p := &preview{release: "preview-" + level.Hash(encoded)}
	if p.level, err = level.Decode(encoded); err != nil {
		return err
	}
	if p.ground, err = ground.New(p.level); err != nil {
		return err
	}
	if last != nil && last.ground != nil && p.ground != nil && last.ground.Fingerprint() == p.ground.Fingerprint() {
		p.ground = last.ground
	}
	f.preview = p
	return nil
}

// over returns a view with the draft in it. Its doorways are closed, since the room knows nothing of them.
func (p *preview) over(view *netcode.View) *netcode.View {
	if p == nil || view.Level == nil || view.Level.ID != p.level.ID {
		return view
	}
	p.view = *view
	p.view.Release, p.view.Level, p.view.Openings = p.release, p.level, nil
	// The room's own ground has its craters too.
	if own := view.Ground; own == nil || p.ground == nil || own.Origin() != p.ground.Origin() {
		p.view.Ground = p.ground
	}
	return &p.view
}
