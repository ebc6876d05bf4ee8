package party

import "testing"

func FuzzRecord(f *testing.F) {
	f.Add((&record{roster: []Member{{Key: "wren", Name: "Wren", ticket: "t"}}, trip: trip{id: "1", phase: landed, room: "court:1"}, done: "0"}).encode())
	f.Fuzz(func(t *testing.T, saved string) {
		first, err := decodeRecord(saved)
		if err != nil || first.encode() == "" {
			return
		}
		if second, err := decodeRecord(first.encode()); err != nil || !second.same(&first) || second.heard != first.heard {
			t.Errorf("%+v became %+v, %v", first, second, err)
		}
	})
}
