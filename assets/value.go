package assets

import (
	"regexp"
	"sync"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/physics"
)

// The kinds of value that several fields share, each with its rule.
type (
	coordinate   float32
	angle        float32
	friction     float32
	worldID      string // also a region's; it goes into the names of rooms
	thingID      string // of an object, a doorway or a slot
	label        string // empty stands for the default
	travelerName string
	fileName     string
)

// headerFile is what every kind of file starts with.
type headerFile struct {
	Schema schemaAddress `json:"$schema"` // for editors alone
	Format int           `json:"format" required:"true" range:"1 1"`
}

type schemaAddress string

func (schemaAddress) Rule() schema.Rule {
	return textRule(`\P{Cc}{0,1000}`, "the path or address of a JSON Schema")
}

// maxCoordinate is where float32 positions come to be 8 mm apart.
const maxCoordinate = 100_000

func (coordinate) Rule() schema.Rule { return schema.Rule{Min: -maxCoordinate, Max: maxCoordinate} }
func (angle) Rule() schema.Rule      { return schema.Rule{Min: -1000, Max: 1000} }
func (friction) Rule() schema.Rule   { return schema.Rule{Min: 0, Max: 100} }

func (worldID) Rule() schema.Rule {
	return textRule(`[a-z][a-z0-9-]{0,31}`, `an id that matches [a-z][a-z0-9-]{0,31}, like "old-town"`)
}

// The rule leaves out "@", ":" and "/", which join ids in names like cart@court:1/2.
func (thingID) Rule() schema.Rule {
	return textRule(`[\p{L}\p{M}\p{N}_.-]{1,64}`, `an id of 1 to 64 letters, digits, "-", "_" and "."`)
}

func (label) Rule() schema.Rule {
	return textRule(`\P{Cc}{0,200}`, "text of up to 200 characters, on one line")
}

func (travelerName) Rule() schema.Rule {
	return textRule(`\P{Cc}{1,32}`, "a name of 1 to 32 characters, on one line")
}

func (fileName) Rule() schema.Rule {
	return textRule(`\P{Cc}{1,1000}`, "a path of 1 to 1000 characters, relative to this file")
}

// patterns are compiled once for all their fields. One that counts Unicode letters takes over a megabyte.
var patterns sync.Map // string to *regexp.Regexp

func textRule(pattern, form string) schema.Rule {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled, _ = patterns.LoadOrStore(pattern, regexp.MustCompile("^(?:"+pattern+")$"))
	}
	return schema.Rule{Pattern: compiled.(*regexp.Regexp), Form: form}
}

func vec3[T ~float32](v [3]T) physics.Vec3 {
	return physics.Vec3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}
}

// uniqueIDs reports the second and later uses of an id.
type uniqueIDs map[string]schema.Node

// claim reports whether the id is new. An empty id has been reported already.
func (u uniqueIDs) claim(id string, at schema.Node) bool {
	if id == "" {
		return false
	}
	first, taken := u[id]
	if taken {
		at.Reportf("%q is already used on line %d; allowed: each once", id, first.Place().Line)
		return false
	}
	u[id] = at
	return true
}
