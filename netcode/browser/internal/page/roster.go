package page

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
)

// graceViews is how many views a thing keeps its handle for while it is in none: one
// who crosses may leave this room's snapshots before they are in the next one's.
const graceViews = 120

// roster is what the page has been told of. It gives out the handles.
type roster struct {
	publish func(Object)
	// view counts views, and last is the newest handle.
	view, last uint32
	rooms      map[roomName]*entry
	things     map[thingName]*entry
	levels     map[string]told // By release.
	// listed has the entries of this view's things so far, and earlier those of the last view's.
	listed, earlier []*entry
	// grounds are by the handles of their rooms.
	grounds map[uint32]land
}

// told is a level that the page has, with the last view to use it.
type told struct {
	*level.Level
	seen uint32
}

type roomName struct{ room, release string }

// thingName has a room only for the second thing in a view to have its key.
type thingName struct{ key, room string }

type entry struct {
	handle, seen uint32
	filed        thingName
	// What a thing was last described as.
	name   string
	object *level.Object
}

func newRoster(publish func(Object)) roster {
	return roster{
		publish: publish, rooms: map[roomName]*entry{}, things: map[thingName]*entry{},
		levels: map[string]told{}, grounds: map[uint32]land{},
	}
}

func nameOf(scene *netcode.Scene) roomName { return roomName{scene.Room, scene.Release} }

// begin starts a view.
func (r *roster) begin() { r.view, r.listed, r.earlier = r.view+1, r.earlier[:0], r.listed }

func (r *roster) newEntry() *entry {
	r.last++
	return &entry{handle: r.last}
}

// room returns a scene's handle. Rooms of one release share a level, which is described once.
func (r *roster) room(scene *netcode.Scene) uint32 {
	e := r.rooms[nameOf(scene)]
	if e == nil {
		e = r.revise(scene)
	}
	if e == nil {
		e = r.newEntry()
		r.rooms[nameOf(scene)] = e
		r.publish(Object{"type": "room", "handle": e.handle, "id": scene.Room, "title": scene.Title, "release": scene.Release})
	}
	e.seen = r.view
	known := r.levels[scene.Release]
	if known.Level == nil {
		if known.Level = scene.Level; scene.Level == nil {
			return e.handle
		}
		r.publish(Object{"type": "level", "release": scene.Release, "level": describeLevel(scene.Level)})
	}
	r.levels[scene.Release] = told{known.Level, r.view}
	return e.handle
}

// list returns the entries of a scene's things, and describes those that are new or have changed.
func (r *roster) list(scene *netcode.Scene) []*entry {
	first := len(r.listed)
	for i := range scene.Things {
		d := scene.Things[i].Description
		e, isNew := r.entryOf(d.Key, scene.Room)
		if isNew || e.name != d.Name || e.object != d.Object {
			e.name, e.object = d.Name, d.Object
			described := Object{"type": "thing", "handle": e.handle, "key": d.Key, "name": d.Name}
			if d.Object != nil {
				described["object"] = describeObject(d.Object)
			}
			r.publish(described)
		}
		e.seen, r.listed = r.view, append(r.listed, e)
	}
	return r.listed[first:]
}

// entryOf returns the entry of the view's next thing, which follows its key from room to room.
func (r *roster) entryOf(key, room string) (e *entry, isNew bool) {
	// Most views list what the last one did, and hashing a key is slow in the wasm.
	if at := len(r.listed); at < len(r.earlier) {
		if e = r.earlier[at]; e.filed.key == key && e.filed.room == "" && e.seen != r.view {
			return e, false
		}
	}
	name := thingName{key: key}
	if e = r.things[name]; e != nil && e.seen == r.view {
		name.room = room
		e = r.things[name]
	}
	if e != nil {
		return e, false
	}
	e = r.newEntry()
	e.filed, r.things[name] = name, e
	return e, true
}

// sweep ends a view, and has the page forget what is no longer in use.
func (r *roster) sweep() {
	forget(r, r.rooms, 0)
	if len(r.listed) != len(r.things) {
		forget(r, r.things, graceViews)
	}
	for release, l := range r.levels {
		if l.seen != r.view {
			delete(r.levels, release)
			r.publish(Object{"type": "levelGone", "release": release})
		}
	}
}

func forget[Name comparable](r *roster, entries map[Name]*entry, grace uint32) {
	for name, e := range entries {
		if r.view-e.seen > grace {
			delete(entries, name)
			delete(r.grounds, e.handle)
			r.publish(Object{"type": "gone", "handle": e.handle})
		}
	}
}
