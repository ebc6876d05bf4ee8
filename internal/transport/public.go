package transport

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// Public is where players reach a server that is behind a proxy or a port
// forward. The zero value is wherever they found its page.
type Public struct {
	// Origin is the page's, like https://game.example:8443.
	Origin string
	// UDP is the game's HOST:PORT, and needs Origin. The host defaults to the
	// origin's, and if UDP is empty, the port to the one that is bound.
	UDP string
	// Forwarded says that whichever port a player found the page on takes their UDP too.
	Forwarded bool
	// Others, if set, knows the origins of other pages that may use the server.
	Others interface{ Origins() []string }
}

// Check returns what is wrong with the addresses, if anything.
func (p Public) Check() error {
	switch {
	case p.Origin != "" && parseOrigin(p.Origin) == nil:
		return fmt.Errorf("the origin is %q; allowed: http or https and a host, with no path, like https://game.example:8443", p.Origin)
	case p.UDP == "":
		return nil
	case p.Origin == "":
		return errors.New("a public UDP address needs a public origin, which says whose pages may connect to it")
	}
	host, port, err := net.SplitHostPort(p.UDP)
	if err != nil || port == "" || parseOrigin("https://"+net.JoinHostPort(cmp.Or(host, "localhost"), port)) == nil {
		return fmt.Errorf("the public UDP address is %q; allowed: HOST:PORT or :PORT, with a port from 1 to 65535", p.UDP)
	}
	return nil
}

// gameAddress returns the game's HOST:PORT, given what it would be with no proxy.
func (p Public) gameAddress(host, port string) string {
	if origin := parseOrigin(p.Origin); origin != nil {
		host = origin.Hostname()
	}
	publicHost, publicPort, _ := net.SplitHostPort(p.UDP)
	return net.JoinHostPort(cmp.Or(publicHost, host), cmp.Or(publicPort, port))
}

// parseOrigin returns nil unless text is a web page's origin, as a browser could send it.
func parseOrigin(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || !strings.EqualFold(strings.TrimSuffix(text, "/"), u.Scheme+"://"+u.Host) {
		return nil
	}
	if port, err := strconv.ParseUint(portOf(u), 10, 16); err != nil || port == 0 || !isHost(u.Hostname()) {
		return nil
	}
	return u
}

func isHost(host string) bool {
	if ip := net.ParseIP(host); ip != nil {
		return !ip.IsUnspecified()
	}
	return host != "" && strings.Trim(strings.ToLower(host), "abcdefghijklmnopqrstuvwxyz0123456789-._") == ""
}
