package main

func (a *value) add(b *value) *value { return a.k.apply(opAdd, a, b) }
func (a *value) sub(b *value) *value { return a.k.apply(opSub, a, b) }
func (a *value) mul(b *value) *value { return a.k.apply(opMul, a, b) }
func (a *value) div(b *value) *value { return a.k.apply(opDiv, a, b) }
func (a *value) sqrt() *value        { return a.k.apply(opSqrt, a) }
func (a *value) abs() *value         { return a.k.apply(opAbs, a) }
func (a *value) neg() *value         { return a.k.apply(opNeg, a) }

// min and max are a comparison and a selection: with a NaN, or two zeros, they give b.
func (a *value) min(b *value) *value { return a.k.apply(opMin, a, b) }
func (a *value) max(b *value) *value { return a.k.apply(opMax, a, b) }

func (a *value) times(x float64) *value     { return a.mul(a.k.number(x)) }
func (a *value) inverse() *value            { return a.k.number(1).div(a) }
func (a *value) within(limit *value) *value { return a.max(limit.neg()).min(limit) }

// exceeds returns a mask, whose pick method gives yes where a > b and no elsewhere.
func (a *value) exceeds(b *value) *value    { return a.k.apply(opGreater, a, b) }
func (a *value) pick(yes, no *value) *value { return a.k.apply(opSelect, a, yes, no) }

func (a *value) pickVector(yes, no vector) vector {
	return each(func(i int) *value { return a.pick(yes[i], no[i]) })
}

// sign returns -1 for a number below 0, and otherwise 1.
func sign(a *value) *value { return a.k.number(0).exceeds(a).pick(a.k.number(-1), a.k.number(1)) }

// shrink returns the factor, at most 1, that brings a length within a limit.
func shrink(length, limit *value) *value {
	return length.exceeds(limit).pick(limit.div(length), length.k.number(1))
}

func hypot(a, b *value) *value { return a.mul(a).add(b.mul(b)).sqrt() }

// sum adds in a balanced tree, which keeps the chain of dependence short.
func sum(terms ...*value) *value {
	if len(terms) == 1 {
		return terms[0]
	}
	half := (len(terms) + 1) / 2
	return sum(terms[:half]...).add(sum(terms[half:]...))
}

type vector [3]*value

func each(component func(i int) *value) vector {
	return vector{component(0), component(1), component(2)}
}

func (a vector) add(b vector) vector   { return each(func(i int) *value { return a[i].add(b[i]) }) }
func (a vector) sub(b vector) vector   { return each(func(i int) *value { return a[i].sub(b[i]) }) }
func (a vector) scale(s *value) vector { return each(func(i int) *value { return a[i].mul(s) }) }
func (a vector) abs() vector           { return each(func(i int) *value { return a[i].abs() }) }
func (a vector) neg() vector           { return each(func(i int) *value { return a[i].neg() }) }
func (a vector) length() *value        { return a.dot(a).sqrt() }
func (a vector) dot(b vector) *value   { return sum(a[0].mul(b[0]), a[1].mul(b[1]), a[2].mul(b[2])) }

func (a vector) cross(b vector) vector {
	return each(func(i int) *value { return a[(i+1)%3].mul(b[(i+2)%3]).sub(a[(i+2)%3].mul(b[(i+1)%3])) })
}

// vectors groups words in threes.
func vectors(words []*value) []vector {
	var result []vector
	for i := 0; i+3 <= len(words); i += 3 {
		result = append(result, vector(words[i:]))
	}
	return result
}

// combine returns the sum of the vectors, each times its weight.
func combine(terms []vector, weights ...*value) vector {
	return each(func(i int) *value {
		products := make([]*value, len(weights))
		for j, weight := range weights {
			products[j] = terms[j][i].mul(weight)
		}
		return sum(products...)
	})
}

// symmetric is a matrix given as xx, xy, xz, yy, yz, zz.
type symmetric [6]*value

func (m symmetric) apply(v vector) vector {
	return vector{vector{m[0], m[1], m[2]}.dot(v), vector{m[1], m[3], m[4]}.dot(v), vector{m[2], m[4], m[5]}.dot(v)}
}
