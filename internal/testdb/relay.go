package testdb

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Relay is a link to a test's database that can be cut at a COMMIT.
type Relay struct {
	// URL reaches the database through the relay.
	URL string

	ended     <-chan struct{}
	armed     atomic.Pointer[Cut]
	downUntil atomic.Int64 // In Unix nanoseconds.
}

// Cut says where and how a [Relay] fails.
type Cut struct {
	// Mention is text that must be sent together with the COMMIT.
	Mention string
	// Deliver lets the database have the COMMIT, and loses only its reply.
	Deliver bool
	// Silent hangs up on neither end. The database has all that comes before the word COMMIT, and then nothing passes.
	Silent bool
	// Lasts is how long every connection is then dropped.
	Lasts time.Duration
}

// NewRelay forwards to the database at a [URL] until the test ends.
func NewRelay(t testing.TB, direct string) *Relay {
	t.Helper()
	target, err := pgconn.ParseConfig(direct)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	// Unnamed statements, as behind a pooler, put the word COMMIT on the wire each time.
	r := &Relay{ended: t.Context().Done(), URL: (&url.URL{
		Scheme: "postgres", User: url.UserPassword(target.User, target.Password), Host: listener.Addr().String(),
		Path: target.Database, RawQuery: "sslmode=disable&default_query_exec_mode=cache_describe",
	}).String()}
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
	return r
}

// Arm makes the next COMMIT that matches fail.
func (r *Relay) Arm(cut Cut) { r.armed.Store(&cut) }

// Down reports whether a cut still lasts.
func (r *Relay) Down() bool { return time.Now().UnixNano() < r.downUntil.Load() }

func (r *Relay) forward(client, server net.Conn) {
	defer func() { _, _ = client.Close(), server.Close() }()
	var mute atomic.Bool
	commit := []byte("COMMIT\x00")
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		pump(server, func(b []byte) bool { return !mute.Load() && pass(client, b) })
		if !mute.Load() { // Otherwise the cut says when.
			_ = client.Close()
		}
	}()
	pump(client, func(b []byte) bool {
		cut := r.armed.Load()
		if cut == nil || !bytes.Contains(b, commit) || !bytes.Contains(b, []byte(cut.Mention)) || !r.armed.CompareAndSwap(cut, nil) {
			return !r.Down() && pass(server, b)
		}
		r.downUntil.Store(time.Now().Add(cut.Lasts).UnixNano())
		mute.Store(true)
		switch {
		case cut.Silent:
			before, _, _ := bytes.Cut(b, commit)
			pass(server, before)
			<-r.ended
		case cut.Deliver && pass(server, b):
			<-answered
		}
		return false
	})
}

func pump(from io.Reader, onward func([]byte) bool) {
	for buffer := make([]byte, 1<<16); ; {
		if n, err := from.Read(buffer); err != nil || !onward(buffer[:n]) {
			return
		}
	}
}

func pass(to io.Writer, b []byte) bool {
	_, err := to.Write(b)
	return err == nil
}
