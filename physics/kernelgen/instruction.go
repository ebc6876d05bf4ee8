package main

import "github.com/mmcloughlin/avo/operand"

const (
	signBit         = 1 << 31
	greaterQuietly  = operand.U8(0x1e)
	bothLowHalves   = operand.U8(0x44)
	bothUpperHalves = operand.U8(0xee)
)

// compute emits an operation on one or two values. Only the second may be in memory.
func (e *emitter) compute(v *value) {
	first, second := v.args[0], v.args[len(v.args)-1]
	if _, held := e.held(first); !held && (v.op == opAdd || v.op == opMul) {
		first, second = second, first
	}
	a := e.inRegister(first)
	b := e.anywhere(second)
	e.consume(v)
	e.instruction(v.op, a, b, e.claim(v))
}

func (e *emitter) instruction(op operation, a, b, result operand.Op) {
	plain := map[operation]func(...operand.Op){
		opAdd: e.VADDPS, opSub: e.VSUBPS, opMul: e.VMULPS, opDiv: e.VDIVPS, opMin: e.VMINPS, opMax: e.VMAXPS,
		opUnpackLow: e.VUNPCKLPS, opUnpackHigh: e.VUNPCKHPS,
	}
	switch op {
	case opSqrt:
		e.VSQRTPS(a, result)
	case opAbs:
		e.VANDPS(e.constants.place(signBit-1), a, result)
	case opNeg:
		e.VXORPS(e.constants.place(signBit), a, result)
	case opGreater:
		e.VCMPPS(greaterQuietly, b, a, result)
	case opLowHalves:
		e.VSHUFPS(bothLowHalves, b, a, result)
	case opHighHalves:
		e.VSHUFPS(bothUpperHalves, b, a, result)
	default:
		plain[op](b, a, result)
	}
}
