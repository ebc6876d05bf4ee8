package plain_test

import (
	"encoding/binary"
	"encoding/json"
	"testing"

	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/internal/wire"
)

type mixture struct {
	All  everything
	List list
}

func FuzzExact(f *testing.F) {
	form, v := of(f, &mixture{full, list{[]string{"a", "b"}}})
	f.Add(form.Append(nil, v, yard{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		read, skipped := wire.NewReader(data), wire.NewReader(data)
		form.Read(&read, v, yard{})
		if plain.Skip(&skipped); read.Len() != skipped.Len() {
			t.Errorf("reading leaves %d bytes, and skipping %d", read.Len(), skipped.Len())
		}
		if err := form.Check(v); err != nil {
			t.Fatal(err)
		}
		first := form.Append(nil, v, yard{})
		read = wire.NewReader(first)
		form.Read(&read, v, yard{})
		expect(t, form.Append(nil, v, yard{}), first)
	})
}

func FuzzWords(f *testing.F) {
	f.Add([]byte("\x01\x00\x00\x00\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second everything
		form, v := of(t, &first)
		_, again := of(t, &second)
		words := make([]int32, form.Words)
		for i := range min(len(words), len(data)/4) {
			words[i] = int32(binary.LittleEndian.Uint32(data[4*i:]))
		}
		if form.SetWords(words, v, yard{}); form.Check(v) != nil {
			t.Fatal(form.Check(v))
		}
		clear(words)
		form.GetWords(words, v, yard{})
		form.SetWords(words, again, yard{})
		expect(t, second, first)
	})
}

func FuzzFromAny(f *testing.F) {
	f.Add(`{"all": {"on": true, "hp": -3, "large": 9, "fuel": 0.5, "cart": "cart", "at": {"x": 1}, "riders": ["Ada"]}, "list": {"names": ["a"]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var given any
		var first, second mixture
		form, v := of(t, &first)
		_, again := of(t, &second)
		if json.Unmarshal([]byte(text), &given) != nil || form.FromAny(given, v, yard{}) != nil {
			return
		}
		if err := form.FromAny(form.ToAny(v, yard{}), again, yard{}); err != nil {
			t.Fatal(err)
		}
		expect(t, form.Append(nil, again, yard{}), form.Append(nil, v, yard{}))
	})
}
