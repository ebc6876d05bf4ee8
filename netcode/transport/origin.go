package transport

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// sameServer admits pages that came from this host and port, and programs, which
// send no Origin. All loopback names count as one host.
func sameServer(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin, err := url.Parse(header)
	if err != nil {
		return false
	}
	target := &url.URL{Scheme: "https", Host: r.Host}
	from, to := origin.Hostname(), target.Hostname()
	return portOf(origin) == portOf(target) && (strings.EqualFold(from, to) || isLoopback(from) && isLoopback(to))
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
