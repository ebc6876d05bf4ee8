package ground

// The layout of a patch, which is also the data of its piece:
//
//	patch  = format (varint), x, z (signed varints), cell (float), version (varint), run..., xxhash of all that (8 bytes)
//	run    = samples skipped (varint), count (varint), sample...
//	sample = varint of zigzag(rise - the rise before) * 4 + flags, then bare if flag 1, then paint and material if flag 2
//
// Samples that no brush has changed are skipped. A flag is set where a value differs from that of the sample before.

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	patchFormat  = 1
	maxPatchSize = 8 << 10
	sumSize      = 8

	// Rises are whole numbers, so that they add up to the same however brushes are grouped or stored.
	risesPerMetre = 1024
	maxRise       = MaxChange * risesPerMetre

	bareFlag, paintFlag, flagBits = 1, 2, 2
)

// An edit is what brushes have done to one sample of the authored ground.
type edit struct {
	rise int32
	coat
}

func (e edit) on(authored float32) float32 {
	if e.rise == 0 {
		return authored
	}
	return authored + mul(float32(e.rise), 1.0/risesPerMetre)
}

// edits are those of a patch, x running fastest.
type edits [tileCells * tileCells]edit

// A patch holds the edits of a square of samples, packed. It never changes.
type patch struct {
	at      spot
	cell    float32
	version uint64 // of the last brush that changed it
	data    []byte
}

func pack(at spot, cell float32, version uint64, all *edits) *patch {
	b := wire.AppendInt(wire.AppendInt(wire.AppendUint(nil, patchFormat), int64(at.x)), int64(at.z))
	b = wire.AppendUint(wire.AppendFloat(b, cell), version)
	var before edit
	for start, end := 0, 0; start < len(all); start++ {
		if all[start] == (edit{}) {
			continue
		}
		b = wire.AppendUint(b, uint64(start-end))
		for end = start; end < len(all) && all[end] != (edit{}); {
			end++
		}
		b = wire.AppendUint(b, uint64(end-start))
		for _, e := range all[start:end] {
			b, before = appendEdit(b, before, e), e
		}
		start = end
	}
	return &patch{at, cell, version, binary.LittleEndian.AppendUint64(b, xxhash.Sum64(b))}
}

func appendEdit(b []byte, before, e edit) []byte {
	step, values := e.rise-before.rise, make([]byte, 0, 3)
	head := uint64(uint32(step<<1^step>>31)) << flagBits
	if e.bare != before.bare {
		head, values = head|bareFlag, append(values, e.bare)
	}
	if e.paint != before.paint || e.material != before.material {
		head, values = head|paintFlag, append(values, e.paint, e.material)
	}
	return append(wire.AppendUint(b, head), values...)
}

func readEdit(in *wire.Reader, e edit) edit {
	head := in.UintUpTo(1<<32 - 1)
	step := int32(head >> flagBits)
	e.rise += step>>1 ^ -(step & 1)
	if head&bareFlag != 0 {
		e.bare = in.Byte()
	}
	if head&paintFlag != 0 {
		e.paint, e.material = in.Byte(), in.Byte()
	}
	if e.rise < -maxRise || e.rise > maxRise || int(e.material) >= len(materials) {
		in.Fail(wire.ErrRange)
	}
	return e
}

// unpack reads a patch, which goes on using the data, and its edits.
func unpack(data []byte, all *edits) (patch, error) {
	const farthest = 1 << 12
	end := len(data) - sumSize
	if end < 0 || len(data) > maxPatchSize || xxhash.Sum64(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		return patch{}, errors.New("it is damaged")
	}
	in := wire.NewReader(data[:end])
	if format := in.Uint(); format != patchFormat {
		return patch{}, fmt.Errorf("it has format %d, and this build reads format %d", format, patchFormat)
	}
	x, z, cell, version := in.Int(), in.Int(), in.Float(), in.Uint()
	if min(x, z) < -farthest || max(x, z) > farthest || cell <= 0 {
		in.Fail(wire.ErrRange)
	}
	clear(all[:])
	var e edit
	for rest := all[:]; in.Len() > 0; {
		rest = rest[in.UintUpTo(uint64(len(rest))):]
		count := in.UintUpTo(uint64(len(rest)))
		for i := range count {
			e = readEdit(&in, e)
			rest[i] = e
		}
		rest = rest[count:]
	}
	return patch{spot{int(x), int(z)}, cell, version, data}, in.Err()
}

// sum is the fingerprint of a patch, or 0 for none.
func (p *patch) sum() uint64 {
	if p == nil {
		return 0
	}
	return binary.LittleEndian.Uint64(p.data[len(p.data)-sumSize:])
}
