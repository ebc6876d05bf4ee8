package bundle

import (
	"bytes"
	"slices"
	"testing"
)

func TestJoiningSegmentsKeepsTheMemoryAndTheOtherSections(t *testing.T) {
	header, custom := []byte("\x00asm\x01\x00\x00\x00"), []byte{0, 2, 1, 'n'}
	module := func(data ...byte) []byte {
		return slices.Concat(header, custom, []byte{dataSection, byte(len(data))}, data, custom)
	}
	// 64 takes two bytes as a signed number.
	apart := module(2, 0, constOp, 0xc0, 0, endOp, 2, 'b', 'c', 0, constOp, 1, endOp, 1, 'a')
	want := module(slices.Concat([]byte{1, 0, constOp, 0, endOp, 66, 0, 'a'}, make([]byte, 62), []byte("bc"))...)
	if got, err := joinSegments(apart); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for _, odd := range [][]byte{apart[:len(apart)-6], module(1, 1, 1, 'a')} {
		if _, err := joinSegments(odd); err == nil {
			t.Errorf("%v was taken", odd)
		}
	}
}

func FuzzJoinSegments(f *testing.F) {
	f.Add(append([]byte("\x00asm\x01\x00\x00\x00"), 0, 2, 1, 'n', dataSection, 13, 2, 0, constOp, 9, endOp, 1, 'b', 0, constOp, 1, endOp, 1, 'a'))
	f.Fuzz(func(t *testing.T, module []byte) {
		if first, err := joinSegments(module); err == nil {
			if second, err := joinSegments(first); err != nil || !bytes.Equal(first, second) {
				t.Errorf("joining again changes it: %v", err)
			}
		}
	})
}
