package script

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/internal/sandbox"
	"github.com/wayfare/wayfare/internal/wire"
)

// resave reads a memory, and saves it again.
func resave(memory []byte) ([]byte, error) {
	s := &script{box: sandbox.New(sandbox.Config{}), memory: slices.Clone(memory), loaded: true}
	read, err := s.readMemory()
	if err != nil {
		return nil, err
	}
	s.box.L.SetGlobal("state", read.state)
	if s.spawned, s.timers = read.spawned, read.timers; read.random != nil {
		*s.box.Random = *read.random
	}
	return s.AppendMemory(nil), nil
}

func FuzzMemory(f *testing.F) {
	random, _ := rand.NewPCG(1, 2).MarshalBinary()
	f.Add(append(wire.AppendBytes([]byte{memoryFormat, 1}, random),
		1, 1, 't', 9, 3,
		tagTable, tagString, 1, 'a', tagTable, tagNumber, 0, 0, 0, 0, 0, 0, 0xf0, 0x3f, tagTrue, tagEnd, tagFalse, tagString, 0, tagEnd))
	f.Fuzz(func(t *testing.T, memory []byte) {
		first, err := resave(memory)
		if err != nil {
			return
		}
		if second, err := resave(first); err != nil || !bytes.Equal(first, second) {
			t.Errorf("it was saved as %q, and then as %q, %v", first, second, err)
		}
	})
}
