// Package recording keeps each run of a room in a file, and plays such a file again.
package recording

// The layout of a file. Fixed numbers are 4 bytes, little-endian.
//
//	file     = "WFREPLAY", version (fixed), part...
//	part     = packed size, size, check of the packed bytes, check of those three (all fixed), packed bytes
//
// Each part is packed by itself, with DEFLATE. Checks are CRC-32C. A part's first
// goes on from that of the part before, so none can be lost or moved unnoticed;
// its second tells a damaged size from a file that was cut short. Unpacked:
//
//	first    = build, room (both bytes), tick (varint), encoded level (bytes)
//	others   = whole calls, as internal/sim/calls.go lays them out, starting with the checkpoint
//	last     = nothing. A file whose process was killed lacks it.

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"sync"
)

const (
	magic   = "WFREPLAY"
	version = 1

	partHeadSize = 16
	// maxPart bounds a part before it is packed. The checkpoint of a world with all the objects allowed is about half of it.
	maxPart = 64 << 20
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	// A compressor takes a megabyte, and a room needs one for a moment each second.
	compressors = sync.Pool{New: func() any {
		w, _ := flate.NewWriter(nil, flate.BestSpeed) // It fails only for an unknown level.
		return w
	}}
)

// packer turns parts into the bytes of one file.
type packer struct {
	packed  bytes.Buffer
	check   uint32
	started bool
}

// pack returns the next bytes of the file, which are valid until the next call.
func (p *packer) pack(part []byte) []byte {
	p.packed.Reset()
	if !p.started {
		p.started = true
		p.packed.Write(binary.LittleEndian.AppendUint32([]byte(magic), version))
	}
	start := p.packed.Len()
	p.packed.Write(make([]byte, partHeadSize))
	w := compressors.Get().(*flate.Writer)
	w.Reset(&p.packed)
	_, _ = w.Write(part) // A Buffer never fails.
	_ = w.Close()
	compressors.Put(w)

	head, body := p.packed.Bytes()[start:start], p.packed.Bytes()[start+partHeadSize:]
	p.check = crc32.Update(p.check, castagnoli, body)
	for _, word := range [...]uint32{uint32(len(body)), uint32(len(part)), p.check} {
		head = binary.LittleEndian.AppendUint32(head, word)
	}
	_ = binary.LittleEndian.AppendUint32(head, crc32.Checksum(head, castagnoli))
	return p.packed.Bytes()
}
