package journal_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/internal/testdb"
	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

var (
	inA, inB, withAnn = Owner{Room: "a"}, Owner{Room: "b"}, Owner{Holder: "ann"}
	annsHash          = [32]byte{1}
)

// fixture is a journal in which one node runs rooms a and b.
type fixture struct {
	*testing.T
	store  *Store
	config Config
	a, b   Fence
	serial int
}

// onBoth runs one conformance test on each database.
func onBoth(t *testing.T, test func(*fixture)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(newFixture(t, Config{Dir: t.TempDir()})) })
	t.Run("postgres", func(t *testing.T) { test(newFixture(t, Config{URL: testdb.URL(t)})) })
}

func newFixture(t *testing.T, config Config) *fixture {
	f := &fixture{T: t, config: config}
	f.store = f.open(config)
	f.a, f.b = f.acquire("a").Fence, f.acquire("b").Fence
	return f
}

func (f *fixture) open(config Config) *Store {
	f.Helper()
	store, err := Open(f.Context(), config)
	f.is(err, nil)
	f.Cleanup(func() { f.is(store.Close(), nil) })
	return store
}

func (f *fixture) is(err, want error) {
	f.Helper()
	if !errors.Is(err, want) {
		f.Fatalf("got error %v, want %v", err, want)
	}
}

func (f *fixture) equal(got, want any) {
	f.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.Fatalf("-want +got:\n%s", diff)
	}
}

func (f *fixture) acquire(room RoomID) Claim {
	f.Helper()
	claim, err := f.store.Acquire(f.Context(), room, "node")
	f.is(err, nil)
	return claim
}

// holds restarts a room, and checks what it comes back with.
func (f *fixture) holds(fence *Fence, things ...Thing) Claim {
	f.Helper()
	claim := f.acquire(fence.Room)
	*fence = claim.Fence
	f.equal(claim.Checkpoint.Things, things)
	return claim
}

func (f *fixture) save(fence Fence, things ...Thing) {
	f.Helper()
	f.is(f.store.Save(f.Context(), fence, Checkpoint{Things: things}), nil)
}

func (f *fixture) op(moves ...Move) Operation {
	f.serial++
	return Operation{ID: OperationID(fmt.Sprint("op", f.serial)), Fences: []Fence{f.b, f.a}, Moves: moves}
}

func (f *fixture) commit(op Operation) Receipt {
	f.Helper()
	receipt, err := f.store.Commit(f.Context(), op)
	f.is(err, nil)
	return receipt
}

func (f *fixture) move(moves ...Move) {
	f.Helper()
	op := f.op(moves...)
	f.equal(f.commit(op), Receipt{ID: op.ID, Committed: true})
}

// welcome puts ann in room a, with a credential and a lamp.
func (f *fixture) welcome() {
	f.Helper()
	op := f.op(Move{Thing: lamp(0), From: inA, To: withAnn, Home: "a"}, Move{Thing: ann(0), To: inA})
	op.Credential = &Credential{Hash: annsHash, Traveler: "ann"}
	f.equal(f.commit(op), Receipt{ID: op.ID, Committed: true})
}

func (f *fixture) refused(receipt Receipt, reason string) {
	f.Helper()
	if receipt.Committed || !strings.Contains(receipt.Reason, reason) {
		f.Fatalf("got %+v, want a refusal with %q", receipt, reason)
	}
}

func (f *fixture) audit() Report {
	f.Helper()
	report, err := f.store.Audit(f.Context())
	f.is(err, nil)
	return report
}

func (f *fixture) sound() {
	f.Helper()
	f.equal(f.audit().Problems, []Problem(nil))
}

func (f *fixture) exec(sql string, args ...any) {
	f.Helper()
	f.is(f.store.Exec(f.Context(), sql, args...), nil)
}

func ann(version int64) Thing  { return Thing{"ann", Traveler, version, []byte("ann")} }
func cart(version int64) Thing { return Thing{"cart", Vehicle, version, []byte("cart")} }
func lamp(version int64) Thing { return Thing{"lamp", Item, version, []byte("lamp")} }
func crate() Thing             { return Thing{Key: "crate", Kind: Object} }

// later is thing as an autosave sees it, some time after its last move.
func later(thing Thing) Thing {
	thing.Payload = []byte("later")
	return thing
}
