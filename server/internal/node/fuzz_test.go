package node

import (
	"reflect"
	"testing"

	"github.com/wayfare/wayfare/journal"
)

func FuzzOffer(f *testing.F) {
	f.Add((&offer{step: adopt, from: journal.Fence{Room: "court:1", Epoch: 3}, release: "r", paused: 9, body: []byte("parting")}).encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, err := decodeOffer(data); err == nil {
			if second, err := decodeOffer(first.encode()); err != nil || !reflect.DeepEqual(first, second) {
				t.Errorf("%+v became %+v, %v", first, second, err)
			}
		}
	})
}

func FuzzReport(f *testing.F) {
	f.Add([]byte("\x01\x08\x01\x02\x01\x01a\x08\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		room, said := new(slot), new(peer)
		(&Node{running: map[journal.RoomID]*slot{"a": room}}).readReport(said, data)
		if h := room.hint.Load(); said.seats < 0 || len(said.unreached) > len(data) || h != nil && h.seats < 0 {
			t.Errorf("it gives %+v and %+v", said.report, h)
		}
	})
}
