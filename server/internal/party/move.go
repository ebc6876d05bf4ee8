package party

import (
	"math"

	"github.com/wayfare/wayfare/internal/wire"
)

// AppendLive appends what a room's next owner needs to carry on: all that the travelers' records
// leave out. No [Grant] may be awaiting its answer. A [Follow] that does is given again there.
func (m *Machine) AppendLive(b []byte) []byte {
	b = wire.AppendUint(b, uint64(len(m.travelers)))
	for _, t := range m.travelers {
		b = t.invitation.from.append(t.append(wire.AppendBytes(b, t.key)))
		for _, count := range t.counts() {
			b = wire.AppendUint(b, uint64(*count))
		}
		for _, flag := range t.flags() {
			b = wire.AppendBool(b, *flag)
		}
		b = wire.AppendUint(wire.AppendUint(b, t.session), uint64(len(t.finished)))
		for _, key := range t.finished {
			b = wire.AppendBytes(b, key)
		}
		if b = wire.AppendBool(b, t.left.leader != ""); t.left.leader != "" {
			b = wire.AppendBytes(b, m.encode(t.left))
		}
	}
	return b
}

// ReadLive replaces all that the machine knows with what [Machine.AppendLive] wrote.
func (m *Machine) ReadLive(r *wire.Reader) {
	m.travelers = nil
	for range r.Count() {
		t := m.track(r.Text())
		t.record, t.invitation.from = readRecord(r), readMember(r)
		for _, count := range t.counts() {
			*count = int(r.UintUpTo(math.MaxInt))
		}
		for _, flag := range t.flags() {
			*flag = r.Bool()
		}
		t.session = r.Uint()
		for range r.UintUpTo(MaxSize) {
			t.finished = append(t.finished, r.Text())
		}
		if r.Bool() {
			var err error
			if t.left, err = decode(r.Bytes()); err != nil {
				r.Fail(err)
			}
		}
		m.show(t)
	}
}

func (t *traveler) counts() [5]*int {
	return [...]*int{&t.unsaid, &t.quiet, &t.age, &t.silence, &t.invitation.age}
}

func (t *traveler) flags() [3]*bool { return [...]*bool{&t.entering, &t.led, &t.came} }
