package party

import (
	"errors"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/internal/wire"
)

// progress is the version and hash of a set of keepsakes, as sim.Names gives them: their
// number, and a sum. So a delta carries both on, and a member need not keep the leader's list.
type progress struct{ version, hash uint64 }

func (p progress) plus(keepsakes []string) progress {
	for _, name := range keepsakes {
		p = progress{p.version + 1, p.hash + xxhash.Sum64String(name)}
	}
	return p
}

func (p progress) append(b []byte) []byte {
	return wire.AppendUint(wire.AppendUint(b, p.version), p.hash)
}

func readProgress(r *wire.Reader) progress { return progress{version: r.Uint(), hash: r.Uint()} }

// sendDelta answers a member who lacks some of the leader's progress: with the
// rest if what they have is a beginning of it, and otherwise with all.
func (m *Machine) sendDelta(t *traveler, to *message) {
	all, base := m.room.Keepsakes(t.key), to.synced
	if base.version > uint64(len(all)) || (progress{}).plus(all[:base.version]) != base {
		base = progress{}
	}
	m.reply(to, message{kind: delta, leader: t.key, member: to.member, record: record{synced: base}, keepsakes: all[base.version:]})
}

func (m *Machine) hearDelta(msg *message) {
	t := m.find(msg.member.Key)
	if t == nil || t.entry(t.key) != msg.member || !t.ready(m.room.Facts(t.key)) || t.synced == t.trip.progress {
		return
	}
	if msg.synced != t.synced && msg.synced != (progress{}) || msg.synced.plus(msg.keepsakes) != t.trip.progress {
		return // It is from another time.
	}
	t.delta = msg
	if lacking := m.lacking(t); len(lacking) > 0 {
		m.emit(Grant{Key: t.key, Keepsakes: lacking})
	} else {
		m.Granted(t.key, nil)
	}
}

// Granted answers [Grant]. The member's progress is judged by what they now have.
func (m *Machine) Granted(key string, err error) {
	t := m.find(key)
	if t == nil || t.delta == nil {
		return
	}
	if err == nil && len(m.lacking(t)) > 0 {
		err = errors.New("the host's keepsakes did not all arrive")
	}
	if err != nil {
		m.giveUp(t, "You cannot follow: "+err.Error()+".")
	} else if t.follows() {
		t.synced = t.delta.synced.plus(t.delta.keepsakes)
		m.save(t)
	}
	t.delta = nil
	m.advance(t)
}

func (m *Machine) lacking(t *traveler) []string {
	own := m.room.Keepsakes(t.key)
	return slices.DeleteFunc(slices.Clone(t.delta.keepsakes), func(name string) bool { return slices.Contains(own, name) })
}
