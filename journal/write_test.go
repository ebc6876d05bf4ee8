package journal_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/wayfare/wayfare/internal/testdb"
	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

// write may be called from any goroutine.
func (f *fixture) write(writes ...Write) error {
	receipt, err := f.store.Commit(f.Context(), Operation{ID: OperationID(rand.Text()), Region: "west", Writes: writes})
	if err != nil {
		return err
	}
	return receipt.Err()
}

func (f *fixture) entry(key string) Entry {
	entry, err := f.store.Entry(f.Context(), "west", key)
	if err != nil {
		f.Error(err)
	}
	return entry
}

func (f *fixture) lists(q Query, want string) []Entry {
	f.Helper()
	entries, err := f.store.Entries(f.Context(), "west", q)
	f.is(err, nil)
	var got []string
	for _, e := range entries {
		got = append(got, fmt.Sprintf("%s=%s%d", e.Key, e.Value, e.Number))
	}
	f.equal(strings.Join(got, " "), want)
	return entries
}

func TestWritesHappenTogetherOrNotAtAll(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.is(f.write(Write{Set, "a", "\x00\xff", 5}, Write{Add, "a", "", 2}, Write{Spend, "a", "", 3}, Write{Add, "b", "", -1},
			Write{Raise, "c", "x", -4}, Write{Raise, "c", "y", -4}, Write{Lower, "d", "x", 9}, Write{Lower, "d", "y", 8}, Write{Expect, "e", "", 0}), nil)
		const stored = "a=\x00\xff4 b=-1 c=x-4 d=y8"
		f.lists(Query{}, stored)
		f.is(f.write(Write{Set, "new", "", 1}, Write{Delete, "b", "", 0}, Write{Spend, "a", "", 5}), ErrConflict)
		for reason, bad := range map[string]Write{
			"would be beyond": {Add, "a", "", MaxNumber}, "is beyond": {Set, "a", "", MaxNumber + 1}, "negative": {Spend, "a", "", -1},
			"the limit is 65536": {Set, "a", strings.Repeat("x", MaxValueBytes+1), 0}, "is empty": {Set, "", "", 0}, "not a verb": {0, "a", "", 0},
		} {
			if err := f.write(Write{Set, "new", "", 1}, bad); err == nil || !strings.Contains(err.Error(), reason) {
				f.Errorf("got %v, want %q", err, reason)
			}
		}
		f.lists(Query{}, stored)

		read := f.entry("d")
		f.is(f.write(Write{Expect, "d", "", read.Version}, Write{Delete, "d", "", 0}), nil)
		f.equal(f.entry("d"), Entry{Key: "d"})
		f.is(f.write(Write{Set, "d", "y", 8}), nil)
		f.is(f.write(Write{Expect, "d", "", read.Version}), ErrConflict)

		elsewhere, err := f.store.Entries(f.Context(), "east", Query{})
		f.is(err, nil)
		f.equal(len(elsewhere), 0)
		f.sound()
	})
}

func TestAPurchaseIsOneOperation(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		buy := func(version int64) Operation {
			op := f.op(Move{Thing: cart(version), From: inA, To: inA})
			op.Region, op.Writes = "west", []Write{{Spend, "stock", "", 1}}
			return op
		}
		f.refused(f.commit(buy(0)), `"stock" has 0, and 1 are needed`)
		f.is(f.write(Write{Set, "stock", "", 2}), nil)
		f.refused(f.commit(buy(7)), "version")
		retired := buy(0)
		f.holds(&f.a, ann(1), lamp(1))
		f.refused(f.commit(retired), "epoch")
		twice := buy(0)
		f.is(errors.Join(f.commit(twice).Err(), f.commit(twice).Err()), nil)
		f.lists(Query{}, "stock=1")
	})
}

func TestListings(t *testing.T) {
	onBoth(t, func(f *fixture) {
		for key, number := range map[string]int64{"s/a": 2, "s/b": 7, "s/c": 2, "s/x/\U0010FFFF": 5, "s%": 9, "s0": 1, "S/a": 3} {
			f.is(f.write(Write{Set, key, "", number}), nil)
		}
		page := f.lists(Query{Prefix: "s/", Limit: 2}, "s/a=2 s/b=7")
		f.lists(Query{Prefix: "s/", After: page[1]}, "s/c=2 s/x/\U0010FFFF=5")
		page = f.lists(Query{Prefix: "s/", Order: HighestFirst, Limit: 3}, "s/b=7 s/x/\U0010FFFF=5 s/c=2")
		f.lists(Query{Prefix: "s/", Order: HighestFirst, After: page[2]}, "s/a=2")
		f.lists(Query{Prefix: "s/", Order: LowestFirst, After: page[2]}, "s/x/\U0010FFFF=5 s/b=7")
		f.lists(Query{Prefix: "s/x/", Order: LowestFirst}, "s/x/\U0010FFFF=5")
		f.lists(Query{Prefix: "s", Order: LowestFirst, Limit: 2}, "s0=1 s/a=2")
		f.lists(Query{Prefix: "s%"}, "s%=9")
		for _, bad := range []Query{{Limit: MaxListed + 1}, {Limit: -1}, {Order: 3}, {Prefix: "\x00"}} {
			_, err := f.store.Entries(f.Context(), "west", bad)
			f.is(err, ErrInvalid)
		}
	})
}

func TestTheStoreIsSerializable(t *testing.T) {
	onBoth(t, (*fixture).contend)
	t.Run("pgbouncer", func(t *testing.T) {
		// Its ports are fixed, so each run takes a loopback address of its own.
		address := fmt.Sprintf("127.%d.%d.%d", 1+mathrand.N(250), mathrand.N(250), 1+mathrand.N(250))
		newFixture(t, Config{URL: testdb.NewServer(t, address).Pooled(2)}).contend()
	})
}

// contend has writers race for keys that are present and absent, each in an order of their own.
func (f *fixture) contend() {
	const writers, rounds = 4, 6
	var all sync.WaitGroup
	for writer := range writers {
		all.Go(func() {
			for round := range rounds {
				f.compete(writer, round)
			}
		})
	}
	all.Wait()
	f.lists(Query{Prefix: "count"}, fmt.Sprint("count=", writers*rounds))
	f.lists(Query{Prefix: "bank/"}, "bank/0=0 bank/1=0")
	claims, err := f.store.Entries(f.Context(), "west", Query{Prefix: "claim/"})
	f.is(err, nil)
	f.equal(len(claims), rounds)
	f.equal(f.entry("winners").Number, int64(rounds))
}

func (f *fixture) compete(writer, round int) {
	increment := ErrConflict
	for errors.Is(increment, ErrConflict) {
		read := f.entry("count")
		increment = f.write(Write{Expect, "count", "", read.Version}, Write{Set, "count", "", read.Number + 1})
	}
	mine, other := writer%2, 1-writer%2
	transfer := f.write(Write{Add, fmt.Sprint("bank/", mine), "", -3}, Write{Add, fmt.Sprint("bank/", other), "", 3})
	// Each takes one of two keys if the other is absent. Under snapshot isolation both would.
	left, right := fmt.Sprint("claim/", round, "/", mine), fmt.Sprint("claim/", round, "/", other)
	claim := f.write(Write{Expect, left, "", 0}, Write{Expect, right, "", 0}, Write{Set, left, "", 0}, Write{Add, "winners", "", 1})
	if errors.Is(claim, ErrConflict) {
		claim = nil
	}
	if err := errors.Join(increment, transfer, claim); err != nil {
		f.Error(err)
	}
}
