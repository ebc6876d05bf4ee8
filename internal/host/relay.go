package host

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/slab"
	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// A thing is in each glimpse that clients get for repeatGlimpses after its last change,
	// and then in one of every refreshGlimpses, in case all of those were lost.
	repeatGlimpses, refreshGlimpses = 6, 30
)

// Relay passes another room's glimpses on to this room's viewers.
type Relay struct {
	vista   protocol.Vista
	capture uint64
	count   uint32
	// things are those of the last glimpse, in order of serial. cast changes whenever their serials do.
	things, before []sighted
	cast           uint64
	ground         statement
	lacking        bool

	pages  [][]byte
	page   []byte
	memory slab.Slab
}

type sighted struct {
	protocol.Description
	changed uint32 // The relay's count.
}

// NewRelay returns a Relay for one run of a room.
func (b *Broadcaster) NewRelay(of Place) *Relay {
	b.relays++
	return &Relay{cast: 1, vista: protocol.Vista{Number: b.relays, Room: of.Room, Title: of.Title, Release: of.Release}}
}

// Lacking reports whether a description or the ground was lost on its way: the other room should [Lookout.Forget].
func (r *Relay) Lacking() bool { return r.lacking }

// PassOn takes what [Broadcaster.AppendGlimpse] wrote, which it keeps, and sends it to
// the viewers who have the relay. One that has been overtaken is dropped.
func (b *Broadcaster) PassOn(r *Relay, glimpse []byte) error {
	in := wire.NewReader(glimpse)
	capture := in.Uint()
	if capture <= r.capture && in.Err() == nil {
		return nil
	}
	if r.read(&in); in.Finish() != nil {
		r.things, r.cast = r.things[:0], r.cast+1
		return fmt.Errorf("a glimpse of %s is malformed: %w", r.vista.Room, in.Finish())
	}
	r.capture = capture
	r.paginate()
	for _, v := range b.viewers {
		if f := v.outlook.feedOf(r); f != nil && v.Open() {
			v.show(f)
		}
	}
	return nil
}

func (r *Relay) read(in *wire.Reader) {
	r.things, r.before, r.lacking = r.before[:0], r.things, false
	r.count++
	r.readGround(in)
	known, kept := r.before, 0
	for last := uint32(0); in.Len() > 0 && in.Err() == nil; {
		t := sighted{protocol.Description{Serial: uint32(in.UintUpTo(math.MaxUint32)), Record: in.Bytes(), State: in.Bytes()}, r.count}
		if t.Serial <= last || len(r.things) == protocol.MaxSighted || len(t.State) > protocol.MaxSnapshot/2 {
			in.Fail(errors.New("its things are too many, too large or out of order"))
		}
		for last = t.Serial; len(known) > 0 && known[0].Serial < t.Serial; {
			known = known[1:]
		}
		switch {
		case len(known) > 0 && known[0].Serial == t.Serial:
			if t.Record, kept = known[0].Record, kept+1; bytes.Equal(t.State, known[0].State) {
				t.changed = known[0].changed
			}
		case len(t.Record) == 0:
			r.lacking = true
			continue
		default:
			t.Record = bytes.Clone(t.Record) // Or it would keep the whole message.
		}
		r.things = append(r.things, t)
	}
	if kept != len(r.things) || kept != len(r.before) {
		r.cast++
	}
}

func (r *Relay) readGround(in *wire.Reader) {
	edition, fields := in.Uint(), wire.NewReader(bytes.Clone(in.Bytes()))
	if fields.Len() == 0 {
		r.lacking = edition != r.ground.edition
		return
	}
	ground := protocol.ReadGround(&fields)
	if ground.Vista = r.vista.Number; fields.Finish() != nil {
		in.Fail(fields.Finish())
		return
	}
	r.ground = statement{Ground: ground, edition: edition}
}

// paginate spells the datagrams, without their eras. There is always one, for the client's clock.
func (r *Relay) paginate() {
	const longestSerial = 5
	header := protocol.GlimpseHeader{Vista: r.vista.Number, Capture: r.capture}
	r.pages, r.page = r.pages[:0], header.Append(r.page[:0])
	for i := range r.things {
		t := &r.things[i]
		if r.count-t.changed >= repeatGlimpses && (r.count+t.Serial)%refreshGlimpses != 0 {
			continue
		}
		if 1+len(r.page)+longestSerial+len(t.State) > protocol.MaxSnapshot {
			r.pages, r.page = append(r.pages, r.memory.Copy(r.page)), header.Append(r.page[:0])
		}
		r.page = append(wire.AppendUint(r.page, uint64(t.Serial)), t.State...)
	}
	r.pages = append(r.pages, r.memory.Copy(r.page))
}
