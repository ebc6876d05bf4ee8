package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
)

// Of WebAssembly's binary format.
const (
	wasmHeaderSize  = 8
	dataSection     = 11
	activeSegment   = 0x00
	constOp, endOp  = 0x41, 0x0b
	maxMemoryAtLoad = 1 << 28
)

var errOddWasm = errors.New("the wasm is not laid out as Go's linker lays it out")

func shrink(file string) error {
	module, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if module, err = joinSegments(module); err != nil {
		return err
	}
	return os.WriteFile(file, module, 0o644)
}

// joinSegments returns a module whose memory starts the same, from one data segment. The linker
// leaves zeros out by writing some 100,000, whose offsets compress far worse than the zeros do.
func joinSegments(module []byte) ([]byte, error) {
	in := wire.NewReader(module)
	joined := slices.Clone(in.Take(wasmHeaderSize))
	for in.Len() > 0 && in.Err() == nil {
		id, section := in.Byte(), in.Bytes()
		if id == dataSection {
			memory, err := memoryOf(section)
			if err != nil {
				return nil, err
			}
			section = wire.AppendBytes([]byte{1, activeSegment, constOp, 0, endOp}, bytes.TrimRight(memory, "\x00"))
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(section))), section...)
	}
	return joined, in.Err()
}

func memoryOf(section []byte) (memory []byte, err error) {
	in := wire.NewReader(section)
	for range in.Count() {
		// An offset is signed, but never negative, and so reads the same as unsigned.
		kind, op, offset, end, data := in.Byte(), in.Byte(), in.UintUpTo(maxMemoryAtLoad), in.Byte(), in.Bytes()
		if kind != activeSegment || op != constOp || end != endOp {
			return nil, errOddWasm
		}
		memory = append(memory, make([]byte, max(0, int(offset)+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return memory, in.Finish()
}
