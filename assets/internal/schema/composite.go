package schema

import (
	"reflect"
	"slices"
)

// maxUnknown is how many of an object's unknown fields are named. Finding what each may have meant is slow.
const maxUnknown = 1000

func (s *shape) decodeList(n Node, target reflect.Value) bool {
	elements := n.elements()
	ok := s.checkCount(n, len(elements))
	if len(elements) > s.maxCount {
		return false
	}
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(elements), len(elements)))
	}
	for i := range elements {
		ok = s.element.decode(Node{doc: n.doc, value: &elements[i]}, target.Index(i)) && ok
	}
	return ok
}

func (s *shape) decodeMap(n Node, target reflect.Value) bool {
	members := n.members()
	ok := s.checkCount(n, len(members))
	if len(members) > s.maxCount {
		return false
	}
	target.Set(reflect.MakeMap(target.Type()))
	for i := range members {
		key := reflect.ValueOf(textOf(&members[i].Name))
		if target.MapIndex(key).IsValid() {
			ok = refuseRepeat(Node{doc: n.doc, value: &members[i].Name})
			continue
		}
		value := reflect.New(target.Type().Elem()).Elem()
		ok = s.element.decode(Node{doc: n.doc, value: &members[i].Value}, value) && ok
		target.SetMapIndex(key, value)
	}
	return ok
}

func (s *shape) checkCount(n Node, count int) bool {
	if count < s.minCount || count > s.maxCount {
		n.Reportf("has %s; allowed: %v", plural(count, "value"), s)
		return false
	}
	return true
}

func (s *shape) decodeRecord(n Node, target reflect.Value) bool {
	if s.node != nil {
		target.FieldByIndex(s.node).Set(reflect.ValueOf(n))
	}
	ok, unknown := true, 0
	seen := make([]bool, len(s.fields))
	members := n.members()
	for m := range members {
		key, value := Node{doc: n.doc, value: &members[m].Name}, Node{doc: n.doc, value: &members[m].Value}
		name := bytesOf(key.value)
		i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == string(name) })
		switch {
		case i < 0 && unknown == maxUnknown:
			key.Reportf("unknown field, after %d others; the rest of this object is not checked", maxUnknown)
			return false
		case i < 0:
			unknown++
			key.Reportf("unknown field%s", Alternatives(string(name), s.fieldNames()))
			ok = false
		case seen[i]:
			ok = refuseRepeat(key)
		default:
			seen[i] = true
			if !s.fields[i].decode(value, target.FieldByIndex(s.fields[i].index)) {
				n.doc.broken[value.value] = true
				ok = false
			}
		}
	}
	for i := range s.fields {
		if !seen[i] {
			ok = s.fields[i].decodeAbsent(n, target) && ok
		}
	}
	return ok
}

func (f *field) decodeAbsent(parent Node, record reflect.Value) bool {
	if f.required {
		parent.ReportMissing(f.name, f.String())
		return false
	}
	return f.fallback == nil || f.decode(Node{doc: parent.doc, value: f.fallback}, record.FieldByIndex(f.index))
}

// ReportMissing records that an object lacks a field.
func (n Node) ReportMissing(name, allowed string) {
	place := n.Place()
	if place.Field != "" {
		place.Field += "."
	}
	place.Field += name
	n.doc.report.Addf(place, "is missing; allowed: %s", allowed)
}

func refuseRepeat(key Node) bool {
	key.Reportf("is given twice; allowed: each key once")
	return false
}
