package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var vectorRegisters = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// An allocator assigns vector registers, which avo cannot do once they run out. The code is straight, so it knows every
// future use, and evicts the value that is needed latest (Belady's rule).
type allocator struct {
	*build.Context
	holders [len(vectorRegisters)]*value
	uses    map[*value][]int       // positions still to come
	homes   map[*value]operand.Mem // a copy in memory, if there is one
	spills  reg.Register           // an aligned area of the frame
	slots   []*value
}

func newAllocator(ctx *build.Context, code []*value, spills reg.Register) *allocator {
	a := &allocator{Context: ctx, uses: map[*value][]int{}, homes: map[*value]operand.Mem{}, spills: spills}
	for position, v := range code {
		for _, arg := range v.args {
			a.uses[arg] = append(a.uses[arg], position)
		}
	}
	return a
}

func (a *allocator) nextUse(v *value) int {
	if len(a.uses[v]) == 0 {
		return math.MaxInt
	}
	return a.uses[v][0]
}

func (a *allocator) held(v *value) (reg.VecPhysical, bool) {
	for i, holder := range a.holders {
		if holder == v {
			return vectorRegisters[i], true
		}
	}
	return nil, false
}

// anywhere returns a value as a register or a memory operand.
func (a *allocator) anywhere(v *value) operand.Op {
	if register, ok := a.held(v); ok {
		return register
	}
	return a.homes[v]
}

// inRegister loads a value if need be. The current instruction's other inputs are used soonest, so they stay put.
func (a *allocator) inRegister(v *value) reg.VecPhysical {
	register, ok := a.held(v)
	if !ok {
		register = a.claim(v)
		a.VMOVUPS(a.homes[v], register)
	}
	return register
}

// consume marks an instruction's inputs as used, so that its result can take the register of one that is finished with.
func (a *allocator) consume(v *value) {
	for _, arg := range v.args {
		a.uses[arg] = a.uses[arg][1:]
	}
}

// claim finds a register for a value.
func (a *allocator) claim(v *value) reg.VecPhysical {
	best := 0
	for i, holder := range a.holders {
		if a.nextUse(holder) > a.nextUse(a.holders[best]) {
			best = i
		}
	}
	evicted := a.holders[best]
	if _, saved := a.homes[evicted]; !saved && len(a.uses[evicted]) > 0 {
		a.homes[evicted] = operand.Mem{Base: a.spills, Disp: a.slotFor(evicted) * laneBytes}
		a.VMOVUPS(vectorRegisters[best], a.homes[evicted])
	}
	a.holders[best] = v
	return vectorRegisters[best]
}

// slotFor reuses the slot of a value that was finished with before the current instruction.
func (a *allocator) slotFor(v *value) int {
	for i, holder := range a.slots {
		if holder == nil {
			a.slots[i] = v
			return i
		}
	}
	a.slots = append(a.slots, v)
	return len(a.slots) - 1
}

// releaseSlots frees the slots of the values that are finished with. Call it between instructions.
func (a *allocator) releaseSlots() {
	for i, holder := range a.slots {
		if len(a.uses[holder]) == 0 {
			a.slots[i] = nil
		}
	}
}
