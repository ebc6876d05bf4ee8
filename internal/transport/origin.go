package transport

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// preflightSeconds is how long a browser may remember that it is allowed. Chromium keeps to 2 hours at most.
const preflightSeconds = "7200"

// admits reports whether a request is from a page of the public origin or one of the others,
// a page of the host and port that it is sent to, or a program, which sends no Origin.
func (p Public) admits(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin := parseOrigin(header)
	if origin == nil {
		return false
	}
	matches := func(text string) bool {
		allowed := parseOrigin(text)
		return allowed != nil && allowed.Scheme == origin.Scheme && sameHostAndPort(origin, allowed)
	}
	// A request in the clear may have had its TLS ended by a proxy.
	target := &url.URL{Scheme: origin.Scheme, Host: r.Host}
	if r.TLS != nil {
		target.Scheme = "https"
	}
	return sameHostAndPort(origin, target) || matches(p.Origin) || p.Others != nil && slices.ContainsFunc(p.Others.Origins(), matches)
}

// Guard turns away requests from pages that are not allowed, and lets the others read
// their answers, from whichever origin. Programs, which send no Origin, pass.
func (p Public) Guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Add("Vary", "Origin")
		if !p.admits(r) {
			http.Error(w, "only this region's own pages may play; set the server's public origin, or allow this one", http.StatusForbidden)
			return
		}
		if origin != "" {
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Expose-Headers", "Retry-After")
		}
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		header.Set("Access-Control-Max-Age", preflightSeconds)
		w.WriteHeader(http.StatusNoContent)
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
