package main

import (
	"fmt"
	"slices"
	"strings"
)

type operation int

const (
	opConstant operation = iota
	opLoad               // a field of the batch
	opStore
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opAbs
	opNeg
	opGreater // a mask, used only by opSelect
	opSelect

	// Only the portable path assigns to one word of a record.
	opAssign

	// Only the vector path moves four words of two records at a time, and transposes them.
	opLoadPair
	opStorePair
	opUnpackLow
	opUnpackHigh
	opLowHalves
	opHighHalves
)

// A value is one instruction of a kernel, and the number that it gives in each lane.
type value struct {
	k        *kernel
	op       operation
	args     []*value
	constant float32
	word     int     // of the batch or the record
	record   *record // for the operations on records
	lane     int     // for a pair, the lower of its two lanes
	selector string  // if set, the portable path reads this word of the record instead of computing the value
}

// A kernel is a loop over batches, which may also read and write records in tables.
type kernel struct {
	*declarations
	name, doc string
	batch     *structure
	tables    []table
	cold      []*record
	code      []*value
}

type table struct {
	name string
	*structure
}

func (d *declarations) kernel(name, batch, doc string) *kernel {
	return &kernel{declarations: d, name: name, doc: doc, batch: d.structure(batch)}
}

func (k *kernel) emit(v value) *value {
	v.k = k
	k.code = append(k.code, &v)
	return &v
}

func (k *kernel) apply(op operation, args ...*value) *value { return k.emit(value{op: op, args: args}) }
func (k *kernel) number(x float64) *value                   { return k.emit(value{constant: float32(x)}) }
func (k *kernel) tuning(name string) *value                 { return k.number(k.tuned(name)) }

// loadAll returns every Lanes within a field of the batch, which is named as by fmt.Sprintf.
func (k *kernel) loadAll(format string, args ...any) []*value {
	first, count := k.batch.span(fmt.Sprintf(format, args...))
	var values []*value
	for word := first; word < first+count; word += width {
		values = append(values, k.emit(value{op: opLoad, word: word}))
	}
	return values
}

func (k *kernel) load(format string, args ...any) *value { return k.loadAll(format, args...)[0] }

// store fills a field of the batch. What was loaded from it must not be used afterwards.
func (k *kernel) store(field string, values ...*value) {
	first, count := k.batch.span(field)
	if count != len(values)*width {
		panic(fmt.Sprintf("%s: %d values do not fill %s", k.name, len(values), field))
	}
	for i, v := range values {
		k.emit(value{op: opStore, word: first + i*width, args: []*value{v}})
	}
}

// live returns the instructions that the given roots depend on, in order.
func (k *kernel) live(isRoot func(*value) bool, inputs func(*value) []*value) []*value {
	needed := map[*value]bool{}
	var code []*value
	for _, v := range slices.Backward(k.code) {
		if needed[v] || isRoot(v) {
			code = append(code, v)
			for _, input := range inputs(v) {
				needed[input] = true
			}
		}
	}
	slices.Reverse(code)
	return code
}

// unexported returns the kernel's name for one of its two implementations.
func (k *kernel) unexported(suffix string) string {
	return strings.ToLower(k.name[:1]) + k.name[1:] + suffix
}

func at(field string, i int) string { return fmt.Sprintf("%s[%d]", field, i) }
