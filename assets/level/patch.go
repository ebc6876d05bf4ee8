package level

import (
	"bytes"
	"errors"
	"slices"
	"unsafe"
)

// New is the origin of an object that an earlier level does not have, or has otherwise.
const New = -1

// Origins returns, for each object of a level, the index of its equal in an earlier one, or [New].
func Origins(before, after *Level) []int {
	origins := make([]int, len(after.Objects))
	var byID map[string]int
	var a, b codec
	for i, next := 0, 0; i < len(origins); i++ {
		o := &after.Objects[i]
		origins[i] = New
		// Most objects follow the one that they followed before.
		if next >= len(before.Objects) || before.Objects[next].ID != o.ID {
			if byID == nil {
				byID = indexByID(before.Objects)
			}
			at, known := byID[o.ID]
			if !known {
				continue
			}
			next = at
		}
		if old := &before.Objects[next]; bytes.Equal(memoryOf(old), memoryOf(o)) || bytes.Equal(a.spell(old), b.spell(o)) {
			origins[i] = next
		}
		next++
	}
	return origins
}

func indexByID(objects []Object) map[string]int {
	byID := make(map[string]int, len(objects))
	for i := range objects {
		byID[objects[i].ID] = i
	}
	return byID
}

// memoryOf is the same for copies, which spares encoding the objects that a patch has kept.
func memoryOf(o *Object) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(o)), unsafe.Sizeof(*o)) }

// SameTerrain reports whether two levels have equal terrains, or neither has one.
func SameTerrain(a, b *Level) bool {
	if a.Terrain == nil || b.Terrain == nil || a.Terrain == b.Terrain {
		return a.Terrain == b.Terrain
	}
	return bytes.Equal(appendRecord(nil, a.Terrain), appendRecord(nil, b.Terrain))
}

// Run is a stretch of a level's objects: Count of an earlier level's from First on, or so many that are [New].
type Run struct{ First, Count int }

// Runs returns [Origins] in short.
func Runs(origins []int) (runs []Run) {
	for i, origin := range origins {
		if i > 0 && (origin == New && origins[i-1] == New || origins[i-1] != New && origin == origins[i-1]+1) {
			runs[len(runs)-1].Count++
		} else {
			runs = append(runs, Run{origin, 1})
		}
	}
	return runs
}

// patch turns a level into the next. rest is that level with only its new objects.
type patch struct {
	runs         []Run
	keepsTerrain bool
	rest         Level
}

const patchMagic = "WFP"

// Diff returns what [Level.Patched] needs to make a level from an earlier one, as clients
// get it: without its Lua. The origins are those of its objects.
func Diff(before, after *Level, origins []int) []byte {
	p := patch{runs: Runs(origins), keepsTerrain: SameTerrain(before, after), rest: *after}
	p.rest.Objects, p.rest.Script, p.rest.Generators = nil, Script{}, nil
	for i, origin := range origins {
		if origin == New {
			p.rest.Objects = append(p.rest.Objects, after.Objects[i])
		}
	}
	if p.keepsTerrain {
		p.rest.Terrain = nil
	}
	return encode(patchMagic, &p)
}

var errMisfit = errors.New("the patch is not for this level")

// Patched returns the level that a [Diff] from l leads to.
func (l *Level) Patched(encoded []byte) (*Level, error) {
	p, err := decode[patch](patchMagic, "patch", encoded)
	if err != nil {
		return nil, err
	}
	next, fresh := p.rest, p.rest.Objects
	next.Objects = slices.Grow([]Object(nil), len(l.Objects)+len(fresh))
	for _, run := range p.runs {
		from := fresh
		if run.First != New {
			from = l.Objects[min(run.First, len(l.Objects)):]
		}
		if run.Count > len(from) || len(next.Objects)+run.Count > len(l.Objects)+len(p.rest.Objects) {
			return nil, errMisfit
		}
		if next.Objects = append(next.Objects, from[:run.Count]...); run.First == New {
			fresh = fresh[run.Count:]
		}
	}
	if p.keepsTerrain {
		next.Terrain = l.Terrain
	}
	return &next, nil
}

func (p *patch) fields(c *codec) {
	list(c, 1, &p.runs)
	c.flag(2, &p.keepsTerrain)
	c.record(3, &p.rest)
}

func (r *Run) fields(c *codec) {
	var first int // From 1, so that New is the zero value.
	if !c.decoding {
		first = r.First - New
	}
	number(c, 1, &first, maxList)
	number(c, 2, &r.Count, maxList)
	r.First = first + New
}
