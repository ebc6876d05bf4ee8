package slab

import (
	"bytes"
	"testing"
)

func TestCopiesNeverOverlapAndSeldomAllocate(t *testing.T) {
	var s Slab
	first, second := s.Copy([]byte("one")), s.Copy([]byte("two"))
	if first = append(first, '!'); string(first) != "one!" || string(second) != "two" {
		t.Errorf("got %q and %q", first, second)
	}
	if large := bytes.Repeat([]byte{7}, 2*size); !bytes.Equal(s.Copy(large), large) {
		t.Error("a large copy differs")
	}
	small := make([]byte, size/100)
	if allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			s.Copy(small)
		}
	}); allocations != 1 {
		t.Errorf("a slab's worth took %v allocations", allocations)
	}
}
