package journal_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// model is the journal as plain maps.
type model struct {
	rows  map[Key]Row
	saved map[RoomID][]Thing
}

func (m model) roomOf(owner Owner) RoomID {
	if holder := m.rows[owner.Holder]; holder.Kind == Traveler {
		return holder.Owner.Room
	}
	return owner.Room
}

func (m model) commit(move Move, fenced ...RoomID) bool {
	row, exists := m.rows[move.Key]
	if row.Version != move.Version || exists && row.Owner != move.From ||
		!slices.Contains(fenced, m.roomOf(move.From)) || !slices.Contains(fenced, m.roomOf(move.To)) ||
		move.Kind != Item && move.From.Holder+move.To.Holder != "" {
		return false
	}
	move.Version++
	m.rows[move.Key] = Row{Thing: move.Thing, Owner: move.To, Dormant: move.Dormant}
	return true
}

// contents returns a room's things by key, as of its last save or their last move.
func (m model) contents(room RoomID) (things []Thing) {
	for _, key := range slices.Sorted(maps.Keys(m.rows)) {
		if row := m.rows[key]; m.roomOf(row.Owner) == room && !row.Dormant && !m.rows[row.Owner.Holder].Dormant {
			if i := slices.IndexFunc(m.saved[room], func(t Thing) bool { return t.Key == key && t.Version == row.Version }); i >= 0 {
				row.Thing = m.saved[room][i]
			}
			things = append(things, row.Thing)
		}
	}
	return things
}

func (m model) drawMove(t *rapid.T) Move {
	owners := rapid.SampledFrom([]Owner{inA, inB, withAnn, {Holder: "cart"}})
	move := Move{Thing: rapid.SampledFrom([]Thing{ann(0), lamp(0), cart(0)}).Draw(t, "thing"), From: owners.Draw(t, "from"), To: owners.Draw(t, "to")}
	move.Payload, move.Dormant = []byte{rapid.Byte().Draw(t, "payload")}, move.Kind == Traveler && rapid.Bool().Draw(t, "dormant")
	if row, exists := m.rows[move.Key]; exists {
		mistake := rapid.SampledFrom([]string{"", "", "", "version", "owner"}).Draw(t, "mistake")
		if move.Version = row.Version; mistake == "version" {
			move.Version--
		}
		if mistake != "owner" {
			move.From = row.Owner
		}
	}
	return move
}

func TestTheJournalFollowsItsModel(t *testing.T) {
	onBoth(t, func(f *fixture) {
		rapid.Check(f.T, func(t *rapid.T) {
			f.wipe()
			m, rooms := model{map[Key]Row{}, map[RoomID][]Thing{}}, rapid.SampledFrom([]*Fence{&f.a, &f.b})
			for range 40 {
				op, one, two := f.op(m.drawMove(t)), rooms.Draw(t, "one"), rooms.Draw(t, "two")
				op.Fences = []Fence{*one, *two}
				var autosave []Thing
				for _, thing := range m.contents(one.Room) {
					autosave = append(autosave, later(thing))
				}
				if got := f.commit(op); got.Committed != m.commit(op.Moves[0], one.Room, two.Room) {
					t.Fatalf("%+v got %+v", op, got)
				}
				if rapid.Bool().Draw(t, "late autosave") {
					f.save(*one, autosave...)
					m.saved[one.Room] = autosave
				}
				claim := f.acquire(two.Room)
				*two = claim.Fence
				slices.SortFunc(claim.Checkpoint.Things, func(a, b Thing) int { return slices.Compare([]byte(a.Key), []byte(b.Key)) })
				if diff := cmp.Diff(m.contents(two.Room), claim.Checkpoint.Things); diff != "" {
					t.Fatal(diff)
				}
			}
			f.sound()
		})
	})
}
