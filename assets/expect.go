package assets

import (
	"cmp"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/physics"
)

// Expect is what must be true after a step. Rooms, objects, seats and items are
// named as in a trace line.
type Expect struct {
	Travelers []ExpectedTraveler
	Objects   []ExpectedObject
	Flags     []ExpectedFlags
}

// ExpectedFlags says which of a room's story flags are set.
type ExpectedFlags struct {
	Place Place // where this is written
	Room  string
	Set   []string // all of them, in any order
}

// ExpectedTraveler is what must be true of a traveler. What is nil is not checked.
type ExpectedTraveler struct {
	Place    Place // where this is written
	Name     string
	Room     *string  // like "court:2"
	Seat     *string  // like "cart/1"; empty: on foot
	Support  *string  // an object or "terrain"; empty: in the air
	Items    []string // all that is carried, in any order; empty but not nil: nothing
	Position *Near

	Notice    *string        // part of something that they were told during the step; empty: nothing was
	Keepsakes []string       // as Items
	Resources map[string]int // those not named are not checked
}

// ExpectedObject says that a room has a dynamic or kinematic object.
type ExpectedObject struct {
	Place    Place  // where this is written
	Name     string // "cart" at home, "cart@court:1" away
	Room     string // never empty
	Position *Near  // nil: anywhere
}

// Near is a ball that a position must be in.
type Near struct {
	Point  physics.Vec3
	Within float32
}

type expectFile struct {
	schema.Node
	Travelers map[string]expectedTravelerFile `json:"travelers" count:"0 1024"`
	Objects   map[string]whereFile            `json:"objects" count:"0 100000"`
	Flags     map[string][]traceName          `json:"flags" count:"0 2000"`
}

type expectedTravelerFile struct {
	whereFile
	Seat    schema.Either[traceName, schema.Null] `json:"seat"`
	Support schema.Either[traceName, schema.Null] `json:"support"`
	Items   []traceName                           `json:"items" count:"0 1000"`

	Notice    schema.Either[noticeText, schema.Null] `json:"notice"`
	Keepsakes []traceName                            `json:"keepsakes" count:"0 256"`
	Resources map[string]int                         `json:"resources" count:"0 64" range:"0 1000000000"`
}

type whereFile struct {
	schema.Node
	Room     traceName      `json:"room"`
	Position *[3]coordinate `json:"position"`
	Within   float32        `json:"within" range:"0 100000" default:"0.1"`
}

type traceName string

func (traceName) Rule() schema.Rule {
	return textRule(`\P{Cc}{1,128}`, `a name as in a trace line, like "court:2", "cart@court:1" or "cart/1"`)
}

type noticeText string

func (noticeText) Rule() schema.Rule {
	return textRule(`\P{Cc}{1,1000}`, `part of a notice, like "someone is aboard"`)
}

func (f *expectFile) compile(names *cast) Expect {
	var expect Expect
	for name, traveler := range byTraveler(names, f.Node, "travelers", f.Travelers) {
		if traveler.Exists() {
			expect.Travelers = append(expect.Travelers, traveler.compile(name, names))
		}
	}
	if len(f.Flags) > 0 {
		for room, key := range f.At("flags").Keys() {
			names.checkRoom(key, room)
			expect.Flags = append(expect.Flags, ExpectedFlags{Place: key.Place(), Room: room, Set: texts(f.Flags[room])})
		}
	}
	if len(f.Objects) == 0 {
		return expect
	}
	for name, key := range f.At("objects").Keys() {
		if object := f.Objects[name]; object.Exists() {
			room := cmp.Or(string(object.Room), names.firstRoom)
			names.checkMover(key, name, room)
			expect.Objects = append(expect.Objects,
				ExpectedObject{Place: key.Place(), Name: name, Room: room, Position: object.compileWhere(names)})
		}
	}
	return expect
}

func (f *expectedTravelerFile) compile(name string, names *cast) ExpectedTraveler {
	expected := ExpectedTraveler{
		Place: f.Place(), Name: name, Position: f.compileWhere(names),
		Seat: nameOrNone(f.Seat), Support: nameOrNone(f.Support), Notice: nameOrNone(f.Notice),
		Items: texts(f.Items), Keepsakes: texts(f.Keepsakes), Resources: f.Resources,
	}
	if f.Room != "" {
		expected.Room = new(string(f.Room))
	}
	return expected
}

// texts keeps an empty list apart from none.
func texts(names []traceName) []string {
	if names == nil {
		return nil
	}
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = string(name)
	}
	return list
}

func (f *whereFile) compileWhere(names *cast) *Near {
	if f.Room != "" {
		names.checkRoom(f.At("room"), string(f.Room))
	}
	if f.Has("within") && !f.Has("position") {
		f.At("within").Reportf("has nothing to measure from; allowed: only together with position")
	}
	if f.Position == nil {
		return nil
	}
	return &Near{Point: vec3(*f.Position), Within: f.Within}
}

func nameOrNone[T ~string](value schema.Either[T, schema.Null]) *string {
	switch {
	case value.Second != nil:
		return new("")
	case value.First != nil:
		return new(string(*value.First))
	default:
		return nil
	}
}
