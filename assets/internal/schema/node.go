package schema

import (
	"bytes"
	"iter"

	"github.com/tailscale/hujson"
)

// Node is a value in a parsed file. The zero Node stands for an absent object.
type Node struct {
	doc   *document
	value *hujson.Value
}

// Place returns where the value starts.
func (n Node) Place() Place {
	at := n.doc.position(n.value.StartOffset)
	return Place{File: n.doc.name, Line: at.line, Column: at.column, Field: n.doc.path(n.value.StartOffset)}
}

// Reportf records a problem with the value.
func (n Node) Reportf(format string, args ...any) {
	if n.doc.report.full() {
		n.doc.report.omitted++
		return
	}
	n.doc.report.Addf(n.Place(), format, args...)
}

// Exists reports whether the node stands for something in a file.
func (n Node) Exists() bool { return n.value != nil }

// Has reports whether the value is an object with the given field.
func (n Node) Has(name string) bool { return n.At(name) != n }

// Enables reports whether the value is an object that has the given field, as anything but false.
func (n Node) Enables(name string) bool { return n.Has(name) && n.At(name).value.Value.Kind() != 'f' }

// JSON returns the value as strict JSON, without comments or spaces.
func (n Node) JSON() []byte {
	plain := n.value.Clone()
	plain.Minimize()
	return plain.Pack()
}

// Sound reports whether Decode accepted each of the named fields that is there.
// A rule that spans fields asks first, so that one mistake gives one problem.
func (n Node) Sound(names ...string) bool {
	for _, name := range names {
		if field := n.At(name); field != n && n.doc.broken[field.value] {
			return false
		}
	}
	return true
}

// At returns the named field. Where that is absent it returns n, which is
// where a problem with the field's default belongs.
func (n Node) At(name string) Node {
	members := n.members()
	for i := range members {
		if string(bytesOf(&members[i].Name)) == name {
			return Node{doc: n.doc, value: &members[i].Value}
		}
	}
	return n
}

// Index returns an element of a list, or n if there is no such element.
func (n Node) Index(i int) Node {
	if elements := n.elements(); i < len(elements) {
		return Node{doc: n.doc, value: &elements[i]}
	}
	return n
}

// Keys yields an object's keys and where they stand, in the file's order.
func (n Node) Keys() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		members := n.members()
		for i := range members {
			if !yield(textOf(&members[i].Name), Node{doc: n.doc, value: &members[i].Name}) {
				return
			}
		}
	}
}

func (n Node) members() []hujson.ObjectMember {
	if n.Exists() {
		if object, ok := n.value.Value.(*hujson.Object); ok {
			return object.Members
		}
	}
	return nil
}

func (n Node) elements() []hujson.Value {
	if n.Exists() {
		if array, ok := n.value.Value.(*hujson.Array); ok {
			return array.Elements
		}
	}
	return nil
}

func textOf(value *hujson.Value) string { return string(bytesOf(value)) }

// bytesOf returns the content of a string, or the spelling of another literal.
func bytesOf(value *hujson.Value) []byte {
	literal, _ := value.Value.(hujson.Literal)
	switch {
	case literal.Kind() != '"':
		return literal
	case bytes.IndexByte(literal, '\\') >= 0:
		return []byte(literal.String())
	default:
		return literal[1 : len(literal)-1]
	}
}
