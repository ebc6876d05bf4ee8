package ground

// The layout of an encoded ground:
//
//	ground = "WFG", format (1 byte), its fingerprint, the recipe's (8 bytes each), version, count (varints),
//	         patch behind its length..., xxhash of all that (8 bytes)

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	header     = "WFG\x01"
	headerSize = len(header) + 8 + 8
)

// Encode returns all that the brushes have done to the authored ground. Its size does not depend on their number.
func (g *Ground) Encode() []byte {
	b := binary.LittleEndian.AppendUint64([]byte(header), uint64(g.fingerprint))
	b = binary.LittleEndian.AppendUint64(b, uint64(g.recipe.fingerprint))
	b = wire.AppendUint(wire.AppendUint(b, g.version), uint64(g.patches.count))
	for p := range g.patches.notIn(&patches{}) {
		b = wire.AppendBytes(b, p.data)
	}
	return binary.LittleEndian.AppendUint64(b, xxhash.Sum64(b))
}

// FingerprintOf returns the fingerprint of an encoded ground, without checking the rest of it.
func FingerprintOf(encoded []byte) (f Fingerprint, ok bool) {
	if len(encoded) < headerSize || !bytes.HasPrefix(encoded, []byte(header)) {
		return 0, false
	}
	return Fingerprint(binary.LittleEndian.Uint64(encoded[len(header):])), true
}

// Decode reads what [Ground.Encode] wrote. g must be as authored, from the same recipe.
func (g *Ground) Decode(encoded []byte) (*Ground, error) {
	fingerprint, ok := FingerprintOf(encoded)
	end := len(encoded) - sumSize
	switch {
	case g.version != 0:
		return nil, errors.New("decoding a ground: it can only be put on the ground as authored")
	case !ok:
		return nil, errors.New("decoding a ground: the data is not an encoded ground of this build's format")
	case end < headerSize || xxhash.Sum64(encoded[:end]) != binary.LittleEndian.Uint64(encoded[end:]):
		return nil, errors.New("decoding a ground: it is damaged")
	case Fingerprint(binary.LittleEndian.Uint64(encoded[headerSize-8:])) != g.recipe.fingerprint:
		return nil, errors.New("decoding a ground: it is of another recipe")
	}
	in := wire.NewReader(encoded[headerSize:end])
	version, count := in.Uint(), in.UintUpTo(uint64(g.recipe.patchesOf(g.recipe.samples()).size()))
	var read []patch
	var scratch edits
	for i := uint64(0); i < count && in.Err() == nil; i++ {
		p, err := unpack(in.Bytes(), &scratch)
		if err == nil && p.cell != g.recipe.Cell {
			err = errors.New("it has another cell")
		}
		if err != nil {
			in.Fail(fmt.Errorf("piece %d: %w", i, err))
		}
		read = append(read, p)
	}
	if err := in.Finish(); err != nil {
		return nil, fmt.Errorf("decoding a ground: %w", err)
	}
	return g.assemble(version, fingerprint, read)
}
