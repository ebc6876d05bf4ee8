package party

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

const recordFormat = 1

// Member is one of a party.
type Member struct {
	Key, Name string
	// ticket names one joining, so that late news of a parting cannot undo the next.
	ticket string
}

type phase uint8

const (
	resting  phase = iota
	choosing       // The leader is on the map.
	landed         // The members are following.
)

// trip lasts from when a leader opens the map until the members have followed.
type trip struct {
	id    string
	phase phase
	// Once landed: where, and with what.
	room     journal.RoomID
	door     string
	progress progress
}

// stamp orders all that is ever said for one leader. Their row's version rises
// when they change rooms, and a room's epoch when it changes owners.
type stamp struct {
	version, epoch int64
	number         uint64
}

func (s stamp) after(other stamp) bool {
	return cmp.Or(cmp.Compare(s.version, other.version), cmp.Compare(s.epoch, other.epoch), cmp.Compare(s.number, other.number)) > 0
}

// record is what a traveler takes from room to room.
type record struct {
	roster []Member // The leader first. It is shared, so it is replaced and never changed.
	trip   trip
	// A member's: the leader's last word, the last trip that they are through
	// with, and how much of the leader's progress they have.
	heard  stamp
	done   string
	synced progress
}

func (r *record) same(other *record) bool {
	return slices.Equal(r.roster, other.roster) && r.trip == other.trip && r.done == other.done && r.synced == other.synced
}

func (r *record) entry(key string) Member {
	if i := slices.IndexFunc(r.roster, func(m Member) bool { return m.Key == key }); i >= 0 {
		return r.roster[i]
	}
	return Member{}
}

func (r *record) encode() string {
	if r.same(&record{}) {
		return ""
	}
	return string(r.append([]byte{recordFormat}))
}

func decodeRecord(saved string) (record, error) {
	r := wire.NewReader([]byte(saved))
	if format := r.Byte(); format != recordFormat {
		return record{}, fmt.Errorf("a party's record has format %d, and this version reads format %d", format, recordFormat)
	}
	read := readRecord(&r)
	if err := r.Finish(); err != nil {
		return record{}, fmt.Errorf("a party's record is malformed: %w", err)
	}
	return read, nil
}

func (r *record) append(b []byte) []byte {
	b = wire.AppendUint(b, uint64(len(r.roster)))
	for _, m := range r.roster {
		b = m.append(b)
	}
	b = wire.AppendUint(wire.AppendBytes(b, r.trip.id), uint64(r.trip.phase))
	b = r.trip.progress.append(wire.AppendBytes(wire.AppendBytes(b, r.trip.room), r.trip.door))
	b = wire.AppendUint(wire.AppendInt(wire.AppendInt(b, r.heard.version), r.heard.epoch), r.heard.number)
	return r.synced.append(wire.AppendBytes(b, r.done))
}

func readRecord(r *wire.Reader) (read record) {
	for range r.UintUpTo(MaxSize) {
		read.roster = append(read.roster, readMember(r))
	}
	read.trip = trip{id: r.Text(), phase: phase(r.UintUpTo(uint64(landed))), room: journal.RoomID(r.Text()), door: r.Text(), progress: readProgress(r)}
	read.heard = stamp{version: r.Int(), epoch: r.Int(), number: r.Uint()}
	read.done, read.synced = r.Text(), readProgress(r)
	return read
}

func (m Member) append(b []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, m.Key), m.Name), m.ticket)
}

func readMember(r *wire.Reader) Member {
	return Member{Key: r.Text(), Name: r.Text(), ticket: r.Text()}
}
