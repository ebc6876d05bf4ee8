package transport

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// admits reports whether a request is from a page of the public origin, a page
// of the host and port that it is sent to, or a program, which sends no Origin.
func (p Public) admits(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin := parseOrigin(header)
	if origin == nil {
		return false
	}
	if public := parseOrigin(p.Origin); public != nil && public.Scheme == origin.Scheme && sameHostAndPort(origin, public) {
		return true
	}
	// A request in the clear may have had its TLS ended by a proxy.
	target := &url.URL{Scheme: origin.Scheme, Host: r.Host}
	if r.TLS != nil {
		target.Scheme = "https"
	}
	return sameHostAndPort(origin, target)
}

// Guard turns away requests from any page but the server's own. Programs, which send no Origin, pass.
func (p Public) Guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !p.admits(r) {
			http.Error(w, "only this server's own pages may play; behind a proxy, set its public origin", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	}
}

// sameHostAndPort counts all loopback names as one host.
func sameHostAndPort(a, b *url.URL) bool {
	return portOf(a) == portOf(b) && (strings.EqualFold(a.Hostname(), b.Hostname()) || isLoopback(a.Hostname()) && isLoopback(b.Hostname()))
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func portOf(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "http":
		return "80"
	default:
		return "443"
	}
}
