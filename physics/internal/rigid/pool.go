package rigid

import "slices"

// A pool hands out places in a slice. Place 0 stands for none, and a free place holds the zero value.
type pool[T any] struct {
	items []T
	free  []int32
}

func newPool[T any]() pool[T] { return pool[T]{items: make([]T, 1)} }

func (p *pool[T]) take() int32 {
	if last := len(p.free) - 1; last >= 0 {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	var zero T
	p.items = append(p.items, zero)
	return int32(len(p.items) - 1)
}

func (p *pool[T]) release(index int32) {
	var zero T
	p.items[index], p.free = zero, append(p.free, index)
}

// tidy has the free places be taken in the order of memory.
func (p *pool[T]) tidy() {
	slices.Sort(p.free)
	slices.Reverse(p.free)
}

func (p *pool[T]) reserve(count int) {
	p.items = withRoom(p.items, count+1)
	p.free = withRoom(p.free, count)
}

// withRoom returns a slice that can grow to a length without allocating.
func withRoom[S ~[]T, T any](s S, length int) S { return slices.Grow(s, max(length-len(s), 0)) }
