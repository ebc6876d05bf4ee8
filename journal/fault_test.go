package journal_test

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/wayfare/wayfare/internal/testdb"
	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

// relay forwards to PostgreSQL, and once armed cuts the link at the next COMMIT.
type relay struct {
	armed   atomic.Bool
	deliver bool // whether the server gets that COMMIT
}

// listen returns the URL that reaches direct through the relay.
func (r *relay) listen(f *fixture, direct string) string {
	target, err := pgconn.ParseConfig(direct)
	f.is(err, nil)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.is(err, nil)
	f.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial(pgconn.NetworkAddress(target.Host, target.Port)); err == nil {
				go r.forward(client, server)
			}
		}
	}()
	// Unnamed statements, as behind a pooler, put the word COMMIT on the wire each time.
	return (&url.URL{
		Scheme: "postgres", User: url.UserPassword(target.User, target.Password), Host: listener.Addr().String(),
		Path: target.Database, RawQuery: "sslmode=disable&default_query_exec_mode=cache_describe",
	}).String()
}

func (r *relay) forward(client, server net.Conn) {
	defer func() { _, _ = client.Close(), server.Close() }()
	var mute atomic.Bool
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		pump(server, func(b []byte) bool {
			if mute.Load() {
				return false
			}
			_, err := client.Write(b)
			return err == nil
		})
		_ = client.Close()
	}()
	pump(client, func(b []byte) bool {
		cut := bytes.Contains(b, []byte("COMMIT\x00")) && r.armed.Swap(false)
		if cut && !r.deliver {
			return false
		}
		mute.Store(cut)
		_, err := server.Write(b)
		if cut {
			<-answered
		}
		return err == nil && !cut
	})
}

func pump(from io.Reader, pass func([]byte) bool) {
	for buffer := make([]byte, 1<<16); ; {
		if n, err := from.Read(buffer); err != nil || !pass(buffer[:n]) {
			return
		}
	}
}

func TestALinkCutAroundCommitIsSettledOnce(t *testing.T) {
	for _, delivered := range []bool{false, true} {
		t.Run("delivered="+strconv.FormatBool(delivered), func(t *testing.T) {
			link := &relay{deliver: delivered}
			f := newFixture(t, Config{URL: link.listen(&fixture{T: t}, testdb.URL(t))})
			f.move(Move{Thing: cart(0), To: inA})
			f.move(Move{Thing: cart(1), From: inA, To: inA}) // so that no statement is left to describe
			op := f.op(Move{Thing: cart(2), From: inA, To: inB})
			link.armed.Store(true)
			if receipt, err := f.store.Commit(t.Context(), op); err == nil {
				t.Fatalf("got %+v over a cut link", receipt)
			}
			settled, err := f.store.Abort(t.Context(), op.ID, "link lost")
			f.is(err, nil)
			f.equal(settled.Committed, delivered)
			f.equal(f.commit(op), settled)
			if delivered {
				f.holds(&f.b, cart(3))
			} else {
				f.holds(&f.a, cart(2))
			}
			f.sound()
		})
	}
}

func TestAFullDiskRefusesAndLosesNothing(t *testing.T) {
	f := newFixture(t, Config{Dir: t.TempDir()})
	f.welcome()
	f.exec(`PRAGMA max_page_count = 1`) // stops at the present size
	var last Operation
	const enoughToFillTheReceiptsPage = 200
	for range enoughToFillTheReceiptsPage {
		last = f.op(append(crates(1, make([]byte, 1<<16)), Move{Thing: ann(1), From: inA, To: inB})...)
		f.refused(f.commit(last), "disk is full")
	}
	if stored := f.audit().Receipts; stored == 1 || stored > enoughToFillTheReceiptsPage {
		t.Fatalf("%d receipts: some refusals should be stored and some not", stored)
	}
	f.is(f.store.Save(t.Context(), f.a, Checkpoint{Things: []Thing{last.Moves[0].Thing}}), ErrFull)
	f.exec(`PRAGMA max_page_count = 100000`)
	f.refused(f.commit(last), "disk is full")

	f.is(f.store.Close(), nil)
	f.store = f.open(f.config)
	f.refused(f.commit(last), "not running")
	f.holds(&f.a, ann(1), lamp(1))
	f.sound()
}
