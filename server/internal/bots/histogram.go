package bots

import (
	"maps"
	"math"
	"slices"
)

// histogram counts readings to a thousandth of their size, so that it stays small however long the run.
type histogram map[float32]int

func (h *histogram) add(reading float32, times int) {
	const fineBits = 1<<13 - 1
	if *h == nil {
		*h = histogram{}
	}
	(*h)[math.Float32frombits(math.Float32bits(reading)&^fineBits)] += times
}

func (h *histogram) merge(other histogram) {
	for reading, times := range other {
		h.add(reading, times)
	}
}

// p99 returns the least reading that 99% do not exceed, to two decimals, or nil if there is none.
func (h *histogram) p99() *float64 {
	total := 0
	for _, times := range *h {
		total += times
	}
	above := total / 100
	for _, reading := range slices.Backward(slices.Sorted(maps.Keys(*h))) {
		if above -= (*h)[reading]; above < 0 {
			return new(math.Round(float64(reading)*100) / 100)
		}
	}
	return nil
}
