package sim

import (
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim/internal/schema"
)

const (
	digestSize = 16
	// sweep is how many things a digest covers in turn though nothing has touched
	// them, so that a stray write to one that rests is found too.
	sweep = 16
)

// digest stands for what one tick changed: every bit of each traveler, vehicle
// and body that is awake, of whatever a call has named or moved, and the requests.
// What rests was covered on the tick that it came to rest, and costs nothing more.
//
// Travelers are apart from objects, so that a cart is named despite its riders.
type digest struct{ objects, travelers checksum }

// checksum adds up things' hashes, so their order does not matter. If just one
// differs, by d, then plain differs by d and weighted by d times its serial.
type checksum struct{ plain, weighted uint32 }

func (c *checksum) add(serial uint32, hash uint64) {
	h := uint32(schema.Mix(hash, uint64(serial)) >> 32)
	c.plain += h
	c.weighted += h * serial
}

type touchedThing struct {
	entity ecs.Entity
	serial uint32
}

// touch puts e into the next digest.
func (t *tape) touch(e ecs.Entity) {
	if t == nil {
		return
	}
	if serial := t.state.numberOf(e); serial != 0 {
		if m := t.memoOf(e, serial); m.round != t.round {
			m.round, t.touched = t.round, append(t.touched, touchedThing{e, serial})
		}
	}
}

// appendDigest ends a step.
func (t *tape) appendDigest() {
	if t == nil {
		return
	}
	s := t.state
	s.people.Each(func(e ecs.Entity, _ *Motion, _ *Prompt) { t.touch(e) })
	s.carts.Each(func(e ecs.Entity, _ *vehicle, _ *Object, _ *Motion) { t.touch(e) })
	for i := range uint64(min(sweep, s.lastSerial)) {
		t.touch(s.BySerial(1 + uint32((s.Tick*sweep+i)%uint64(s.lastSerial))))
	}
	t.digest = digest{}
	for _, thing := range t.touched {
		t.checksumOf(thing.entity).add(thing.serial, s.hashOf(thing.entity))
	}
	if t.roomEdition != s.roomEdition {
		t.roomEdition = s.roomEdition
		t.digest.objects.add(0, s.authored.Fold(1, rulebook.Room, (*fixtureSerials)(s.Entities), schema.Mix))
	}
	for _, r := range s.requests {
		what := schema.Mix(schema.Mix(uint64(r.Kind), uint64(s.SerialOf(r.Item))), uint64(r.Doorway))
		t.checksumOf(r.Who).add(s.SerialOf(r.Who), what)
	}
	t.touched, t.round = t.touched[:0], t.round+1
	for _, c := range [...]checksum{t.digest.objects, t.digest.travelers} {
		t.buffer = binary.LittleEndian.AppendUint64(t.buffer, uint64(c.weighted)<<32|uint64(c.plain))
	}
}

func readDigest(b []byte) digest {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(b[4*i:]) }
	return digest{checksum{word(0), word(1)}, checksum{word(2), word(3)}}
}

func (t *tape) checksumOf(e ecs.Entity) *checksum {
	if t.state.Travelers.Has(e) {
		return &t.digest.travelers
	}
	return &t.digest.objects
}

// hashOf covers all of e that can change. It is 0 if e has gone.
func (s *State) hashOf(e ecs.Entity) uint64 {
	id := s.Identities.Get(e)
	if id == nil {
		return 0
	}
	h := schema.Mix(1, uint64(id.Version))
	if id.hold != notHeld {
		h = schema.Mix(h, uint64(id.hold))
	}
	for i := range s.declared {
		if d := &s.declared[i]; d.use&described == 0 {
			if p := d.get(e); p != nil {
				h = d.fields.Fold(schema.Mix(h, uint64(i)), p, (*fixtureSerials)(s.Entities))
			}
		}
	}
	return s.authored.Fold(h, e, (*fixtureSerials)(s.Entities), schema.Mix)
}

// blame says what made the last step's digest differ from the recorded one.
func (s *State) blame(recorded digest) string {
	var culprits []string
	if got := s.tape.digest.objects; got != recorded.objects {
		culprits = append(culprits, s.culprit(got, recorded.objects, "several objects"))
	}
	if got := s.tape.digest.travelers; got != recorded.travelers {
		culprits = append(culprits, s.culprit(got, recorded.travelers, "several travelers"))
	}
	return strings.Join(culprits, " and ")
}

// culprit returns the key of the one thing that explains two checksums, if there is one.
func (s *State) culprit(a, b checksum, otherwise string) string {
	if a.weighted == b.weighted {
		return "the room's own components" // They count as serial 0.
	}
	var keys []string
	s.things.Each(func(_ ecs.Entity, id *Identity) {
		// Static scenery never differs, and its number could pass for a serial.
		if id.Serial != 0 && (a.plain-b.plain)*id.Serial == a.weighted-b.weighted {
			keys = append(keys, id.Key)
		}
	})
	if len(keys) != 1 {
		return otherwise
	}
	return strconv.Quote(keys[0])
}
