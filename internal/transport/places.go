package transport

import (
	"net"
	"net/netip"
	"sync"
)

// Share keeps one address from taking all of a server's places. The zero value has no limits.
type Share struct {
	// Connections is how many one holder may have on each of TCP and QUIC, from their first packet.
	Connections int
	// Holder returns whom an address's connections count against, or the zero value for nobody.
	Holder func(netip.Addr) netip.Addr
}

// places bounds the connections of one protocol, in all and for each holder.
type places struct {
	share Share

	mu   sync.Mutex
	left int
	held map[netip.Addr]int
}

func newPlaces(total int, share Share) *places {
	return &places{share: share, left: total, held: map[netip.Addr]int{}}
}

func (p *places) holder(from net.Addr) netip.Addr {
	if ip, ok := from.(interface{ AddrPort() netip.AddrPort }); ok && p.share.Holder != nil {
		return p.share.Holder(ip.AddrPort().Addr())
	}
	return netip.Addr{}
}

// take returns what frees the place, which may be called more than once, or nil if there is none.
func (p *places) take(from net.Addr) (free func()) {
	holder := p.holder(from)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.left == 0 || holder.IsValid() && p.held[holder] >= p.share.Connections {
		return nil
	}
	p.left--
	p.held[holder]++
	return sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.left++
		if p.held[holder]--; p.held[holder] == 0 {
			delete(p.held, holder)
		}
	})
}

// halfTaken reports whether an address's holder has used half of their share.
func (p *places) halfTaken(from net.Addr) bool {
	holder := p.holder(from)
	p.mu.Lock()
	defer p.mu.Unlock()
	return holder.IsValid() && 2*p.held[holder] >= p.share.Connections
}
