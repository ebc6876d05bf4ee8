package gltf

import "fmt"

// The modes of a primitive that make triangles. Those before them make points and lines.
const (
	list whole = 4 + iota
	strip
	fan
)

// surface is a primitive's triangles, and only those vertices that they have.
type surface struct {
	positions []float64 // three for each vertex
	triangles [][3]int32
}

func (f *file) surfaceOf(p *primitive) (s surface, err error) {
	mode := list
	if p.Mode != nil {
		mode = *p.Mode
	}
	if mode > fan {
		return s, fmt.Errorf("its mode is %d; allowed: 0 to %d", mode, fan)
	}
	position, placed := p.Attributes["POSITION"]
	if !placed || mode < list {
		return s, nil
	}
	positions, err := f.positions(position)
	if err != nil {
		return s, err
	}
	indices, err := f.indices(p, len(positions)/3)
	if err != nil {
		return s, err
	}
	s.triangles = assemble(mode, indices)
	// Primitives often share one long accessor, so a table as long as that would cost too much.
	renumbered := map[int32]int32{}
	for t := range s.triangles {
		for i, index := range s.triangles[t] {
			number, seen := renumbered[index]
			if !seen {
				number = int32(len(renumbered))
				renumbered[index], s.positions = number, append(s.positions, positions[3*index:][:3]...)
			}
			s.triangles[t][i] = number
		}
	}
	return s, nil
}

// positions decodes an accessor once, however many primitives share it.
func (f *file) positions(index whole) (values []float64, err error) {
	values, ok := f.shared[index]
	if !ok {
		values, err = f.values(index, "VEC3")
		f.shared[index] = values
	}
	return values, err
}

func (f *file) indices(p *primitive, vertices int) ([]int32, error) {
	if p.Indices == nil {
		if f.decoded += whole(vertices); f.decoded > maxComponents {
			return nil, errTooManyVertices
		}
		indices := make([]int32, vertices)
		for i := range indices {
			indices[i] = int32(i)
		}
		return indices, nil
	}
	values, err := f.values(*p.Indices, "SCALAR")
	if err != nil {
		return nil, err
	}
	if a := &f.Accessors[*p.Indices]; !isIndexType(a.ComponentType) || a.Normalized {
		return nil, fmt.Errorf("its indices, accessors[%d], are not unsigned integers", *p.Indices)
	}
	indices := make([]int32, len(values))
	for i, value := range values {
		if value >= float64(vertices) {
			return nil, fmt.Errorf("it names vertex %.0f, but has %d", value, vertices)
		}
		indices[i] = int32(value)
	}
	return indices, nil
}

// assemble leaves out the one or two indices of a last, unfinished triangle.
func assemble(mode whole, v []int32) (triangles [][3]int32) {
	for i := 0; i+2 < len(v); i++ {
		switch mode {
		case strip:
			triangles = append(triangles, [3]int32{v[i], v[i+1+i%2], v[i+2-i%2]})
		case fan:
			triangles = append(triangles, [3]int32{v[i+1], v[i+2], v[0]})
		default:
			triangles = append(triangles, [3]int32{v[i], v[i+1], v[i+2]})
			i += 2
		}
	}
	return triangles
}
