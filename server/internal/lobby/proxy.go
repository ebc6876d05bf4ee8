package lobby

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// siteBits is how much of an IPv6 address counts: one subscriber has a whole /64.
const siteBits = 64

// ParseProxy reads the address of a trusted proxy, or a range of them.
func ParseProxy(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return plain(address).Prefix(plain(address).BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, fmt.Errorf("the proxy is %q; allowed: an IP address or a range, like 127.0.0.1 or 10.0.0.0/8", text)
	}
	return prefix, nil
}

func plain(address netip.Addr) netip.Addr { return address.Unmap().WithZone("") }

// parseHop reads an address, with or without a port. It returns the zero value for anything else.
func parseHop(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return plain(withPort.Addr())
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return plain(address)
}

func (l *Lobby) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(l.config.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// addressOf returns what a request is counted under. That is the zero value, which has no
// limits, for one that this machine or a trusted proxy makes in its own name.
func (l *Lobby) addressOf(r *http.Request) netip.Addr {
	address := parseHop(r.RemoteAddr)
	var hops []string
	// What forwards UDP cannot write a header, so over HTTP/3 this one is the client's own invention.
	if lines := r.Header.Values("X-Forwarded-For"); len(lines) > 0 && r.ProtoMajor < 3 {
		hops = strings.Split(strings.Join(lines, ","), ",")
	}
	switch trusted := l.trusts(address); {
	case len(hops) == 0 && (trusted || address.IsLoopback()):
		return netip.Addr{}
	case len(hops) > 0 && !trusted:
		l.config.Log.Warn("ignored X-Forwarded-For, so all whom that proxy serves share one limit", "proxy", address, "remedy", "if it is yours, name it in --trusted-proxy")
	}
	// Each proxy appends whom it heard from. Whatever is before the first stranger is that stranger's word.
	for i := len(hops) - 1; i >= 0 && l.trusts(address); i-- {
		hop := parseHop(hops[i])
		if !hop.IsValid() {
			break
		}
		address = hop
	}
	return siteOf(address)
}

// holderOf is addressOf for a connection, before it has made any request.
func (l *Lobby) holderOf(address netip.Addr) netip.Addr {
	if address = plain(address); address.IsLoopback() || l.trusts(address) {
		return netip.Addr{}
	}
	return siteOf(address)
}

func siteOf(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, siteBits).Masked().Addr()
	}
	return address
}
