package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	cacheLine = 64
	// batchesAhead is enough work to hide a trip to main memory.
	batchesAhead = 2
)

// coldRecord is record for a table that is too large for the cache in a large world, and that no kernel has just been
// through. The vector path asks for each record a few batches before it needs it.
func (k *kernel) coldRecord(tableName, typeName, indices string) *record {
	r := k.record(tableName, typeName, indices)
	k.cold = append(k.cold, r)
	return r
}

// prefetch comes at the start of a batch, when the lane registers are free. Near the end it asks for the batch's own.
func (e *emitter) prefetch(k *kernel) {
	if len(k.cold) == 0 {
		return
	}
	later, offset := laneRegisters[0], laneRegisters[1]
	e.LEAQ(operand.Mem{Base: batchRegister, Disp: batchesAhead * k.batch.bytes()}, later)
	e.CMPQ(countRegister, operand.U8(batchesAhead))
	e.CMOVQLT(batchRegister, later)
	for _, r := range k.cold {
		for lane := range width {
			e.IMUL3L(operand.U32(r.table.bytes()), operand.Mem{Base: later, Disp: (r.index + lane) * wordBytes}, offset.As32())
			e.prefetchRecord(r.table, offset)
		}
	}
}

func (e *emitter) prefetchRecord(t table, offset reg.Register) {
	for start := 0; start < t.bytes(); start += cacheLine {
		e.PREFETCHT0(operand.Mem{Base: e.tables[t.name], Index: offset, Scale: 1, Disp: start})
	}
}
