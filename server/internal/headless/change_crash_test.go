package headless

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
	"github.com/wayfare/wayfare/server/internal/scribe"
)

// holdings counts goods by traveler and name, like "ada potion".
type holdings map[string]int

// bazaar takes a room through each step of its changes by hand, so that it can crash between any two.
// Each change also sets a key of its own in the store, which is the witness of whether it was made.
type bazaar struct {
	*trial
	random  *rand.Rand
	effects []holdings     // Of each change.
	shown   map[int]bool   // The changes that the room must show.
	refused map[int]bool   // Those that it has said were not made.
	stored  []scribe.Write // Performed, and not answered.
	crashes int
}

func TestNoCrashLosesOrDoublesAChange(t *testing.T) {
	t.Parallel()
	made, interrupted := 0, 0
	for seed := range uint64(4) {
		b := &bazaar{trial: market(t, Config{KeepAbsent: true}), random: rand.New(rand.NewPCG(seed, 8)), shown: map[int]bool{}, refused: map[int]bool{}}
		steps := []func(){b.propose, b.propose, b.tick, b.tick, b.tick, b.store, b.store, b.store, b.answer, b.answer, b.answer, b.disturb}
		for step := range 500 {
			steps[b.random.IntN(len(steps))]()
			b.check(seed, step)
		}
		b.crashAndRestart()
		b.check(seed, -1)
		made, interrupted = made+len(b.shown), interrupted+b.crashes
	}
	if made < 50 || interrupted < 3 {
		t.Fatalf("only %d changes were made, and %d stored and never answered", made, interrupted)
	}
}

func (b *bazaar) propose() {
	n, effect := len(b.effects), holdings{}
	c := room.Change{Writes: []journal.Write{{Verb: journal.Add, Key: strconv.Itoa(n), Number: 1}}}
	for range 1 + b.random.IntN(2) {
		names := [][2]string{{"ada", "bo"}, {"bo", "ada"}}[b.random.IntN(2)]
		one, other, count := b.who(names[0]), b.who(names[1]), 1+b.random.IntN(3)
		switch b.random.IntN(4) {
		case 0:
			c.Create(one, potion, count)
			effect[names[0]+" potion"] += count
		case 1:
			c.Consume(one, "potion", count)
			c.Earn(one, "coin", count)
			effect[names[0]+" potion"] -= count
			effect[names[0]+" coin"] += count
		case 2:
			c.Transfer(one, other, "potion", count)
			effect[names[0]+" potion"] -= count
			effect[names[1]+" potion"] += count
		default:
			c.Spend(one, "coin", 1)
			c.Create(other, potion, 1)
			effect[names[0]+" coin"]--
			effect[names[1]+" potion"]++
		}
	}
	b.effects = append(b.effects, effect)
	b.rooms[0].Commit(c, func(err error) {
		if b.shown[n] || b.refused[n] {
			b.t.Fatalf("change %d was answered twice", n)
		}
		map[bool]map[int]bool{true: b.shown, false: b.refused}[err == nil][n] = true
	})
}

func (b *bazaar) tick() { b.rooms[0].Tick() }

// store takes any write, so that an autosave can come after a commit that it does not show.
func (b *bazaar) store() {
	if h := b.rooms[0]; len(h.writes) > 0 {
		i := b.random.IntN(len(h.writes))
		w := h.writes[i].Write
		h.writes = slices.Delete(h.writes, i, i+1)
		w.Perform(b.t.Context(), b.config.Journal, h.fence)
		b.stored = append(b.stored, w)
	}
}

func (b *bazaar) answer() {
	if len(b.stored) > 0 {
		w := b.stored[0]
		b.stored = b.stored[1:]
		w.Answer(b.rooms[0].Room)
	}
}

func (b *bazaar) disturb() {
	switch h := b.rooms[0]; b.random.IntN(4) {
	case 0:
		b.crashAndRestart()
	case 1: // An answer is lost, and the room tries again.
		if len(b.stored) > 0 {
			b.stored[0].Err = errors.New("the link was cut")
			b.answer()
			for range 30 {
				b.tick()
			}
		}
	default:
		scribe.Queue(func(w scribe.Write) { h.writes = append(h.writes, timedWrite{Write: w}) }).Save(h.Checkpoint())
	}
}

// crashAndRestart lets the old owner's writes reach the journal after its successor has started.
func (b *bazaar) crashAndRestart() {
	late, fence := b.rooms[0].writes, b.rooms[0].fence
	b.crash(0)
	b.stored = nil
	for _, w := range late {
		w.Perform(b.t.Context(), b.config.Journal, fence)
	}
	witnesses, err := b.config.Journal.Entries(b.t.Context(), "test", journal.Query{Limit: journal.MaxListed})
	if err != nil {
		b.t.Fatal(err)
	}
	for _, e := range witnesses {
		n, _ := strconv.Atoi(e.Key)
		if e.Number != 1 || b.refused[n] {
			b.t.Fatalf("change %d was made %d times, and refused: %v", n, e.Number, b.refused[n])
		}
		if !b.shown[n] {
			b.shown[n], b.crashes = true, b.crashes+1
		}
	}
	if len(witnesses) != len(b.shown) {
		b.t.Fatalf("%d changes were shown, and %d are stored", len(b.shown), len(witnesses))
	}
	b.audit()
}

func (b *bazaar) check(seed uint64, step int) {
	want, got := holdings{}, holdings{}
	for _, name := range []string{"ada", "bo"} {
		state, e := b.thing(keyOf(name))
		for goods, count := range map[string]int{"potion": state.Carries(e, "potion"), "coin": int(state.Resources(e).Of("coin"))} {
			key := fmt.Sprint(name, " ", goods)
			got[key], want[key] = count, 0
			for n := range b.shown {
				want[key] += b.effects[n][key]
			}
		}
	}
	if !maps.Equal(got, want) {
		b.t.Fatalf("seed %d, step %d: the room shows %v, want %v", seed, step, got, want)
	}
}
