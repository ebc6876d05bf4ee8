package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The types of a component.
const (
	signedByte, unsignedByte   = 5120, 5121
	signedShort, unsignedShort = 5122, 5123
	unsignedInt, float         = 5125, 5126
)

var (
	componentSizes = map[whole]whole{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}
	widths         = map[string]whole{"SCALAR": 1, "VEC3": 3, "VEC4": 4}
)

// span is where some components lie.
type span struct {
	BufferView    *whole `json:"bufferView"`
	ByteOffset    whole  `json:"byteOffset"`
	ComponentType whole  `json:"componentType"`
}

type accessor struct {
	BufferView    *whole  `json:"bufferView"`
	ByteOffset    whole   `json:"byteOffset"`
	ComponentType whole   `json:"componentType"`
	Normalized    bool    `json:"normalized"`
	Count         whole   `json:"count"`
	Type          string  `json:"type"`
	Sparse        *sparse `json:"sparse"`
}

// sparse replaces some of an accessor's elements.
type sparse struct {
	Count   whole `json:"count"`
	Indices span  `json:"indices"`
	Values  span  `json:"values"`
}

// values returns all the components of an accessor of the given type.
func (f *file) values(index whole, kind string) ([]float64, error) {
	a, err := pick(f.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	values, err := f.decode(a, kind)
	if err != nil {
		return nil, fmt.Errorf("accessors[%d]: %w", index, err)
	}
	return values, nil
}

func (f *file) decode(a *accessor, kind string) (values []float64, err error) {
	if a.Type != kind {
		return nil, fmt.Errorf("its type is %.20q, where it must be %s", a.Type, kind)
	}
	width := widths[kind]
	if f.decoded += a.Count * width; f.decoded > maxComponents {
		return nil, errTooManyVertices
	}
	if a.BufferView == nil {
		values = make([]float64, a.Count*width)
	} else if values, err = f.components(span{a.BufferView, a.ByteOffset, a.ComponentType}, a.Count, width); err != nil {
		return nil, err
	}
	if a.Sparse != nil {
		if err := f.replace(values, a, width); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	if a.Normalized {
		normalize(values, a.ComponentType)
	}
	return values, nil
}

func (f *file) replace(values []float64, a *accessor, width whole) error {
	s := *a.Sparse
	if s.Count > a.Count || s.Indices.BufferView == nil || s.Values.BufferView == nil || !isIndexType(s.Indices.ComponentType) {
		return errors.New("it must have unsigned indices, values, and no greater a count than its accessor")
	}
	indices, err := f.components(s.Indices, s.Count, 1)
	if err != nil {
		return err
	}
	s.Values.ComponentType = a.ComponentType
	replacements, err := f.components(s.Values, s.Count, width)
	if err != nil {
		return err
	}
	for i, index := range indices {
		if whole(index) >= a.Count {
			return fmt.Errorf("it replaces element %d of %d", whole(index), a.Count)
		}
		copy(values[whole(index)*width:], replacements[whole(i)*width:][:width])
	}
	return nil
}

func isIndexType(t whole) bool { return t == unsignedByte || t == unsignedShort || t == unsignedInt }

// components reads count elements of width components each.
func (f *file) components(s span, count, width whole) ([]float64, error) {
	size, known := componentSizes[s.ComponentType]
	if !known {
		return nil, fmt.Errorf("%d is not a componentType", s.ComponentType)
	}
	data, stride, err := f.view(*s.BufferView)
	switch {
	case err != nil || count == 0:
		return nil, err
	case stride == 0:
		stride = size * width
	case stride < size*width:
		return nil, fmt.Errorf("its elements have %d bytes, but their byteStride is %d", size*width, stride)
	}
	if end := s.ByteOffset + stride*(count-1) + size*width; end > whole(len(data)) {
		return nil, fmt.Errorf("it ends at byte %d of a buffer view that has %d", end, len(data))
	}
	values := make([]float64, 0, count*width)
	for element := range count {
		for i := range width {
			values = append(values, component(data[s.ByteOffset+element*stride+i*size:], s.ComponentType))
		}
	}
	return values, nil
}

func component(data []byte, kind whole) float64 {
	switch kind {
	case signedByte:
		return float64(int8(data[0]))
	case unsignedByte:
		return float64(data[0])
	case signedShort:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case unsignedShort:
		return float64(binary.LittleEndian.Uint16(data))
	case unsignedInt:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
}

var greatest = map[whole]float64{signedByte: math.MaxInt8, unsignedByte: math.MaxUint8, signedShort: math.MaxInt16, unsignedShort: math.MaxUint16}

// normalize takes integers to the range from -1, or from 0, to 1.
func normalize(values []float64, kind whole) {
	if most, ok := greatest[kind]; ok {
		for i, value := range values {
			values[i] = max(value/most, -1)
		}
	}
}
