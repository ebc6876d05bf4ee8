package main

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

var (
	batchRegister  = reg.RAX
	countRegister  = reg.RBX
	spillRegister  = reg.RCX
	tableRegisters = []reg.Register{reg.RSI, reg.RDI}
	// laneRegisters hold the offset of each lane's record within its table.
	laneRegisters = [width]reg.GPPhysical{reg.RDX, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14}
)

func writeAssembly(kernels []*kernel) ([]byte, error) {
	ctx := build.NewContext()
	ctx.ConstraintExpr("!purego")
	constants := &constantPool{ctx: ctx, places: map[uint32]operand.Mem{}}
	for _, k := range kernels {
		k.assemble(ctx, constants)
	}
	file, err := ctx.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "kernelgen"}).Print(file)
	return bytes.ReplaceAll(text, []byte(internalPath), nil), err
}

// A constantPool holds each constant once, in every lane.
type constantPool struct {
	ctx    *build.Context
	places map[uint32]operand.Mem
}

func (c *constantPool) place(bits uint32) operand.Mem {
	if _, ok := c.places[bits]; !ok {
		c.places[bits] = c.ctx.StaticGlobal(fmt.Sprintf("lanes%08x", bits))
		c.ctx.DataAttributes(attr.RODATA | attr.NOPTR)
		for range width / 2 {
			c.ctx.AppendDatum(operand.U64(uint64(bits)<<32 | uint64(bits)))
		}
	}
	return c.places[bits]
}

func (k *kernel) assemble(ctx *build.Context, constants *constantPool) {
	parameters := []*types.Var{types.NewParam(token.NoPos, nil, "batches", types.NewSlice(k.batch.typ))}
	for _, t := range k.tables {
		parameters = append(parameters, types.NewParam(token.NoPos, nil, t.name, types.NewSlice(t.typ)))
	}
	ctx.Function(k.unexported("AVX2"))
	ctx.Signature(gotypes.NewSignature(nil, types.NewSignatureType(nil, nil, nil, types.NewTuple(parameters...), nil, false)))
	ctx.Load(ctx.Param("batches").Base(), batchRegister)
	ctx.Load(ctx.Param("batches").Len(), countRegister)
	code := k.live(func(v *value) bool { return v.op == opStore || v.op == opStorePair }, func(v *value) []*value { return v.args })
	e := &emitter{allocator: newAllocator(ctx, code, spillRegister), constants: constants, tables: map[string]reg.Register{}}
	for i, t := range k.tables {
		e.tables[t.name] = ctx.Load(ctx.Param(t.name).Base(), tableRegisters[i])
	}
	ctx.LEAQ(operand.NewStackAddr(laneBytes-1), spillRegister)
	ctx.ANDQ(operand.I8(-laneBytes), spillRegister)
	ctx.JMP(operand.LabelRef("test"))

	ctx.Label("batch")
	e.prefetch(k)
	for _, v := range code {
		e.emit(v)
		e.releaseSlots()
	}
	ctx.ADDQ(operand.U32(k.batch.bytes()), batchRegister)
	ctx.Label("test")
	ctx.DECQ(countRegister)
	ctx.JGE(operand.LabelRef("batch"))
	ctx.VZEROUPPER()
	ctx.RET()
	ctx.AllocLocal((len(e.slots) + 1) * laneBytes)
}

// An emitter writes the instructions for one batch.
type emitter struct {
	*allocator
	constants *constantPool
	tables    map[string]reg.Register
	addressed *record // whose offsets the lane registers hold
}

func (e *emitter) emit(v *value) {
	switch v.op {
	case opConstant:
		e.homes[v] = e.constants.place(math.Float32bits(v.constant))
	case opLoad:
		e.homes[v] = batchWord(v.word)
	case opStore:
		e.store(v)
	case opLoadPair:
		low, high := e.addresses(v)
		result := e.claim(v)
		e.VMOVUPS(low, result.AsX())
		e.VINSERTF128(operand.U8(1), high, result, result)
	case opStorePair:
		low, high := e.addresses(v)
		source := e.inRegister(v.args[0])
		e.VMOVUPS(source.AsX(), low)
		e.VEXTRACTF128(operand.U8(1), source, high)
		e.consume(v)
	case opSelect:
		mask, no := e.inRegister(v.args[0]), e.inRegister(v.args[2])
		yes := e.anywhere(v.args[1])
		e.consume(v)
		e.VBLENDVPS(mask, yes, no, e.claim(v))
	default:
		e.compute(v)
	}
}

func batchWord(word int) operand.Mem { return operand.Mem{Base: batchRegister, Disp: word * wordBytes} }

// store also makes the field the value's home, which saves a spill.
func (e *emitter) store(v *value) {
	source, field := v.args[0], batchWord(v.word)
	e.VMOVUPS(e.inRegister(source), field)
	e.consume(v)
	for other, home := range e.homes {
		if home == field && len(e.uses[other]) > 0 {
			panic(fmt.Sprintf("%s uses %s after overwriting it", v.k.name, v.k.batch.words[v.word]))
		}
	}
	if _, ok := e.homes[source]; !ok {
		e.homes[source] = field
	}
}

// addresses returns where a chunk is in the records of a pair's two lanes.
func (e *emitter) addresses(v *value) (low, high operand.Mem) {
	r := v.record
	if e.addressed != r {
		e.addressed = r
		for lane, register := range laneRegisters {
			e.IMUL3L(operand.U32(r.table.bytes()), batchWord(r.index+lane), register.As32())
		}
	}
	address := func(lane int) operand.Mem {
		return operand.Mem{Base: e.tables[r.table.name], Index: laneRegisters[lane], Scale: 1, Disp: v.word * wordBytes}
	}
	return address(v.lane), address(v.lane + chunk)
}
