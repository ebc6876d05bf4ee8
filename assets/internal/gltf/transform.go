package gltf

import (
	"errors"
	"fmt"
	"math"
)

// affine is a transform, as the top three rows of its matrix.
type affine [3][4]float64

var identity = affine{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}

// mul rounds its product, which keeps a compiler from fusing it with a sum.
func mul(a, b float64) float64 { return float64(a * b) }

func (m *affine) row(i int, x, y, z float64) float64 {
	return mul(m[i][0], x) + mul(m[i][1], y) + mul(m[i][2], z)
}

// after returns the transform that applies n, and then m.
func (m *affine) after(n *affine) (product affine) {
	for i := range 3 {
		for j := range 4 {
			product[i][j] = m.row(i, n[0][j], n[1][j], n[2][j])
		}
		product[i][3] += m[i][3]
	}
	return product
}

// apply reports false if the point lands out of range, or is not a number.
func (m *affine) apply(p []float64) (placed [3]float32, ok bool) {
	for i := range placed {
		value := m.row(i, p[0], p[1], p[2]) + m[i][3]
		if math.IsNaN(value) || math.Abs(value) > MaxCoordinate {
			return placed, false
		}
		placed[i] = float32(value)
	}
	return placed, true
}

func (m *affine) mirrors() bool {
	minor := func(i, j int) float64 { return mul(m[1][i], m[2][j]) - mul(m[1][j], m[2][i]) }
	return m.row(0, minor(1, 2), minor(2, 0), minor(0, 1)) < 0
}

// compose scales, then rotates, then translates. Whichever is nil is left out.
func compose(translation, rotation, scale []float64) affine {
	m := identity
	if rotation != nil {
		x, y, z, w := rotation[0], rotation[1], rotation[2], rotation[3]
		twice := func(a, b, c, d float64) float64 { return mul(2, mul(a, b)+mul(c, d)) }
		m = affine{
			{1 - twice(y, y, z, z), twice(x, y, -z, w), twice(x, z, y, w)},
			{twice(x, y, z, w), 1 - twice(x, x, z, z), twice(y, z, -x, w)},
			{twice(x, z, -y, w), twice(y, z, x, w), 1 - twice(x, x, y, y)},
		}
	}
	for i := range 3 {
		for j, factor := range scale {
			m[i][j] = mul(m[i][j], factor)
		}
		if translation != nil {
			m[i][3] = translation[i]
		}
	}
	return m
}

// local returns the transform from a node's coordinates to its parent's.
func (n *node) local() (m affine, err error) {
	wrong := func(values []float64, count int) bool { return values != nil && len(values) != count }
	if wrong(n.Matrix, 16) || wrong(n.Translation, 3) || wrong(n.Rotation, 4) || wrong(n.Scale, 3) {
		return m, errors.New("a matrix must have 16 numbers, a rotation 4, and a translation or a scale 3")
	}
	if n.Matrix == nil {
		return compose(n.Translation, n.Rotation, n.Scale), nil
	}
	for i := range 3 {
		for j := range 4 {
			m[i][j] = n.Matrix[4*j+i]
		}
	}
	return m, nil
}

// instances returns where a node shows its mesh, in its own coordinates.
func (f *file) instances(n *node) ([]affine, error) {
	var columns [3][]float64
	count := -1
	for i, attribute := range [...]struct{ name, kind string }{{"TRANSLATION", "VEC3"}, {"ROTATION", "VEC4"}, {"SCALE", "VEC3"}} {
		index, ok := n.Extensions.Instancing.Attributes[attribute.name]
		if !ok {
			continue
		}
		values, err := f.values(index, attribute.kind)
		if err != nil {
			return nil, err
		}
		if count >= 0 && count != int(f.Accessors[index].Count) {
			return nil, fmt.Errorf("it has %d instances, but %d of their %s", count, f.Accessors[index].Count, attribute.name)
		}
		columns[i], count = values, int(f.Accessors[index].Count)
	}
	if count < 0 {
		return []affine{identity}, nil
	} else if count > MaxNodes {
		return nil, errTooManyNodes
	}
	placed := make([]affine, count)
	for i := range placed {
		element := func(values []float64, width int) []float64 {
			if values == nil {
				return nil
			}
			return values[i*width:][:width]
		}
		placed[i] = compose(element(columns[0], 3), element(columns[1], 4), element(columns[2], 3))
	}
	return placed, nil
}
