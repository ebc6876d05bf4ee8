package main

import (
	"slices"
	"strings"
)

// chunk is the number of words that move between a record and the lanes at once.
const chunk = 4

// A record is, in each lane, the entry of a table that one of the batch's Indices names.
type record struct {
	k     *kernel
	table table
	index int // first word of the Indices
}

func (k *kernel) record(tableName, typeName, indices string) *record {
	t := table{tableName, k.structure(typeName)}
	if !slices.ContainsFunc(k.tables, func(t table) bool { return t.name == tableName }) {
		k.tables = append(k.tables, t)
	}
	index, _ := k.batch.span(indices)
	return &record{k, t, index}
}

// read gathers the words from the start of the first field to the end of the last.
func (r *record) read(fields ...string) []*value {
	first, _ := r.table.span(fields[0])
	last, count := r.table.span(fields[len(fields)-1])
	end := last + count
	var words []*value
	for start := first; start < end; start += chunk {
		if start+chunk > len(r.table.words) {
			panic(r.k.name + " reads beyond the end of " + r.table.name)
		}
		var pairs [chunk]*value
		for lane := range pairs {
			pairs[lane] = r.k.emit(value{op: opLoadPair, record: r, word: start, lane: lane})
		}
		for i, v := range r.k.transpose(pairs) {
			v.record, v.selector = r, r.table.words[start+i]
			words = append(words, v)
		}
	}
	return words[:end-first]
}

// write scatters at least four consecutive words, starting at a field. An odd end is written by an overlapping chunk.
func (r *record) write(field string, words ...*value) {
	first, _ := r.table.span(field)
	for i, v := range words {
		if !strings.Contains(r.table.words[first+i], "._") {
			r.k.emit(value{op: opAssign, record: r, word: first + i, args: []*value{v}})
		}
	}
	for start := 0; start < len(words); start += chunk {
		from := min(start, len(words)-chunk)
		for lane, pair := range r.k.transpose([chunk]*value(words[from:])) {
			r.k.emit(value{op: opStorePair, record: r, word: first + from, lane: lane, args: []*value{pair}})
		}
	}
}

// transpose swaps rows and columns within each half of four registers.
func (k *kernel) transpose(rows [chunk]*value) [chunk]*value {
	low01, high01 := k.apply(opUnpackLow, rows[0], rows[1]), k.apply(opUnpackHigh, rows[0], rows[1])
	low23, high23 := k.apply(opUnpackLow, rows[2], rows[3]), k.apply(opUnpackHigh, rows[2], rows[3])
	return [chunk]*value{
		k.apply(opLowHalves, low01, low23), k.apply(opHighHalves, low01, low23),
		k.apply(opLowHalves, high01, high23), k.apply(opHighHalves, high01, high23),
	}
}

// A twist is a linear and an angular quantity: a row of a layout.Motion.
type twist struct{ linear, angular vector }

func (r *record) readTwist(row string) twist {
	words := r.read(row)
	return twist{vector(words), vector(words[chunk:])}
}

func (r *record) writeTwist(row string, t twist) {
	zero := r.k.number(0)
	r.write(row, t.linear[0], t.linear[1], t.linear[2], zero, t.angular[0], t.angular[1], t.angular[2], zero)
}
