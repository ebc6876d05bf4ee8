package mesh

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// A node that cannot be reached is dialled at most redials times within the mesh's
	// patience, and forgotten once nobody has asked for it for forgetAfter times that.
	// One that has been replaced is not dialled again until it is forgotten.
	redials, forgetAfter = 4, 60
	// A link's flow control grows to these, for one lane and for all.
	maxLaneWindow, maxLinkWindow = 4 << 20, 16 << 20
)

// link returns the dialled link to a node, which may have just failed. It never waits.
func (m *Mesh) link(to Node) *link {
	for {
		found, known := m.links.Load(to)
		last, _ := found.(*link)
		if known && !last.spent.Load() {
			return last
		}
		l := m.newLink(to)
		l.dialled = true
		var stored bool
		if known {
			l.before = last.failure()
			stored = m.links.CompareAndSwap(to, last, l)
		} else {
			_, taken := m.links.LoadOrStore(to, l)
			stored = !taken
		}
		if stored {
			m.work(func() { m.keep(l) }) // If the mesh is closed, so is the link.
			return l
		}
		l.fail(nil)
	}
}

// keep sees a dialled link through its whole life.
func (m *Mesh) keep(l *link) {
	if conn, err := m.dial(l.life, l.peer); err != nil {
		l.fail(err)
	} else {
		if l.before != nil {
			m.config.Log.Info("reached a node again", "peer", l.peer)
		}
		l.run(conn)
	}
	if m.life.Err() != nil {
		return
	}
	m.report(l)
	if !errors.Is(context.Cause(l.life), errReplaced) {
		m.sleep(m.config.Patience / redials)
		l.spent.Store(true)
	}
	m.sleep(m.config.Patience * forgetAfter)
	m.links.CompareAndDelete(l.peer, l)
}

// report logs only the first of a run of like failures.
func (m *Mesh) report(l *link) {
	cause, failure := context.Cause(l.life), l.failure()
	switch {
	case l.established.Load(), errors.Is(cause, errReplaced):
		m.config.Log.Info("lost the link to a node", "peer", l.peer, "cause", cause)
	case l.before == nil || l.before.Error() != failure.Error():
		m.config.Log.Warn("cannot reach a node", "peer", l.peer, "cause", cause)
	}
	if m.config.Lost != nil {
		m.config.Lost(l.peer, failure)
	}
}

func (m *Mesh) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-m.life.Done():
	}
}

func (m *Mesh) dial(ctx context.Context, to Node) (*quic.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, m.config.Patience)
	defer cancel()
	address, err := m.config.Resolve(ctx, to)
	if err != nil {
		return nil, fmt.Errorf("finding its address: %w", err)
	}
	remote, err := lookUp(ctx, address)
	if err != nil {
		return nil, err
	}
	// The greeting, and no certificate, shows who is at the other end.
	conn, err := m.transport.Dial(ctx, remote, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{Protocol}}, m.quicConfig())
	if err == nil {
		if err = m.greet(ctx, conn, to); err == nil {
			return conn, nil
		}
		hangUp(conn, err)
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return nil, fmt.Errorf("nothing answers at UDP %s", address)
	}
	return nil, fmt.Errorf("at %s: %w", address, plainly(err))
}

// lookUp is net.ResolveUDPAddr, IPv4 first, but gives up with ctx.
func lookUp(ctx context.Context, address string) (*net.UDPAddr, error) {
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return nil, err
	}
	found, err := net.DefaultResolver.LookupIPAddr(ctx, host)
	if err != nil {
		return nil, err
	}
	best := found[max(0, slices.IndexFunc(found, func(a net.IPAddr) bool { return a.IP.To4() != nil }))]
	return &net.UDPAddr{IP: best.IP, Zone: best.Zone, Port: port}, nil
}

func (m *Mesh) quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:            true,
		InitialPacketSize:          1200, // The least that QUIC allows, which passes through tunnels and VPNs.
		HandshakeIdleTimeout:       m.config.Patience,
		KeepAlivePeriod:            m.config.Patience / pulses,
		MaxStreamReceiveWindow:     maxLaneWindow,
		MaxConnectionReceiveWindow: maxLinkWindow,
	}
}
