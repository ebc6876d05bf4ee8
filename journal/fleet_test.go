package journal_test

import (
	"fmt"
	"sync"
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func (f *fixture) opensWith(fence *Fence, fleet []Thing, want ...Thing) {
	f.Helper()
	claim, err := f.store.Acquire(f.Context(), fence.Room, "node", fleet...)
	f.is(err, nil)
	*fence = claim.Fence
	f.equal(claim.Checkpoint.Things, want)
}

func TestAFleetIsFoundedOnce(t *testing.T) {
	onBoth(t, func(f *fixture) {
		fleet := []Thing{lamp(0), cart(0)}
		_, err := f.store.Find(f.Context(), "cart")
		f.is(err, ErrUnknown)
		f.opensWith(&f.a, fleet, cart(1), lamp(1))
		f.opensWith(&f.b, fleet)
		f.save(f.a, later(cart(1)), lamp(1))
		f.opensWith(&f.a, fleet, later(cart(1)), lamp(1))

		f.move(Move{Thing: cart(1), From: inA, To: inB})
		f.opensWith(&f.a, fleet, lamp(1))
		f.opensWith(&f.b, fleet, cart(2))
		row, err := f.store.Find(f.Context(), "cart")
		f.is(err, nil)
		f.equal(row, Row{Thing: cart(2), Owner: inB})
		f.sound()

		f.save(f.b, cart(2), lamp(1))
		problems := f.audit().Problems
		f.equal(len(problems), 1)
		f.equal(problems[0].Cause, Duplicate)
	})
}

func TestOnlyAFleetThingThatNeverMovedChangesItsKind(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.opensWith(&f.a, []Thing{cart(0), lamp(0)}, cart(1), lamp(1))
		f.move(Move{Thing: lamp(1), From: inA, To: inA})
		swapped := []Thing{{Key: "cart", Kind: Item}, {Key: "lamp", Kind: Vehicle}}
		f.opensWith(&f.b, swapped)
		f.opensWith(&f.a, swapped, Thing{Key: "cart", Kind: Item, Version: 1}, lamp(2))
		f.sound()
		for _, bad := range []Thing{ann(0), cart(1), {Kind: Item}} {
			_, err := f.store.Acquire(f.Context(), "a", "node", bad)
			f.is(err, ErrInvalid)
		}
	})
}

func TestOfRoomsThatOpenAtOnceOneGetsTheWholeFleet(t *testing.T) {
	onBoth(t, func(f *fixture) {
		for world := range 8 {
			one, other := Thing{Key: Key(fmt.Sprint("cart", world)), Kind: Vehicle}, Thing{Key: Key(fmt.Sprint("lamp", world)), Kind: Item}
			var group sync.WaitGroup
			var claims [4]Claim
			var errs [4]error
			for i := range claims {
				fleet := [][]Thing{{one, other}, {other, one}}[i%2]
				group.Go(func() {
					claims[i], errs[i] = f.store.Acquire(f.Context(), RoomID(fmt.Sprint(world, ":", i)), "node", fleet...)
				})
			}
			group.Wait()
			shares := map[int]int{}
			for i, claim := range claims {
				f.is(errs[i], nil)
				shares[len(claim.Checkpoint.Things)]++
			}
			f.equal(shares, map[int]int{0: 3, 2: 1})
		}
		f.sound()
	})
}
