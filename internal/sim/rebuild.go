package sim

import (
	"slices"
	"unsafe"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim/internal/schema"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// Rebuild gives the record of each generated object the definition that rebuild returns for its
// own. Its origin and its children stay where they are, and all else as it was.
func Rebuild(s *State, records [][]byte, rebuild func(*level.Object) *level.Object) {
	peeks := make([]peek, len(records))
	shifts := map[string]physics.Vec3{} // Of each centre, in the object's own coordinates.
	for i, record := range records {
		p := &peeks[i]
		if !p.read(s.Entities, record) {
			continue
		}
		old, err := level.DecodeObject([]byte(p.object.Encoded))
		if err != nil || old.Generated == nil {
			continue
		}
		if next := rebuild(old); next != old {
			shifts[p.id.Key] = next.Generated.Centre.Sub(old.Generated.Centre)
			records[i] = s.appendComponent(slices.Clip(record), s.declaration(objectName), unsafe.Pointer(&Object{Encoded: string(next.Encode())}))
		}
	}
	for i, p := range peeks {
		shift, rebuilt := shifts[p.id.Key]
		if m := p.motion; rebuilt && m != nil {
			m.Position, m.Asleep = m.Pose().Apply(shift), false
			records[i] = s.appendComponent(records[i], s.declaration(motionName), unsafe.Pointer(m))
		}
		if under, carried := shifts[p.parent]; (rebuilt || carried) && p.mount != nil {
			p.mount.Position = p.mount.Position.Add(p.mount.Rotation.Rotate(shift)).Sub(under)
			records[i] = s.appendComponent(slices.Clip(records[i]), s.declaration("mount"), unsafe.Pointer(p.mount))
		}
	}
}

// peek is what Rebuild needs of a record, read without making an entity.
type peek struct {
	id     Identity
	object Object
	motion *Motion
	mount  *mount
	parent string
}

// read reports whether the record is an object's, and sound.
func (p *peek) read(n *Entities, record []byte) bool {
	r := wire.NewReader(record)
	for format := r.Byte(); format == recordFormat && r.Len() > 0; {
		var into unsafe.Pointer
		name := string(r.Bytes())
		switch name {
		case identityName:
			into = unsafe.Pointer(&p.id)
		case objectName:
			into = unsafe.Pointer(&p.object)
		case motionName:
			p.motion = new(Motion)
			into = unsafe.Pointer(p.motion)
		case "mount":
			p.mount = new(mount)
			into = unsafe.Pointer(p.mount)
		case "attached":
			into = unsafe.Pointer(new(Attached))
		default:
			skipComponent(&r, name)
			continue
		}
		n.declaration(name).fields.ReadExact(&r, into, p)
	}
	return r.Err() == nil && p.object.Encoded != ""
}

func skipComponent(r *wire.Reader, name string) {
	if rulebook.IsStoredName([]byte(name)) {
		plain.Skip(r)
	} else {
		new(schema.Table).ReadExact(r, nil, nil)
	}
}

// ByKey makes a peek a [schema.Keys]. The only thing that the components it reads refer to is a parent.
func (p *peek) ByKey(key string) ecs.Entity {
	p.parent = key
	return ecs.Entity{}
}

func (*peek) KeyOf(ecs.Entity) string { return "" }
