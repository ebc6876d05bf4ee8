package cli

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"

	"rsc.io/qr"
)

// announce prints where to play. Its first line always ends with the address to open.
func (c *serveCommand) announce(env Env, port int) {
	at := func(scheme, host string) string { return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(port)) }
	scheme := "http"
	if c.CertFile != "" {
		scheme = "https"
	}
	local, nearby := at(scheme, cmp.Or(c.listenHost(), "localhost")), c.nearbyHosts()
	var out strings.Builder
	switch {
	case c.LAN && len(nearby) == 0:
		fmt.Fprintf(&out, "Wayfare is open at %s\n", local)
		fmt.Fprintln(env.Stderr, "This machine is on no network, so no other device can join yet.")
	case c.LAN:
		fmt.Fprintf(&out, "Wayfare is open at %s\n", at(scheme, nearby[0]))
		printQR(&out, at(scheme, nearby[0]))
		for _, host := range nearby[1:] {
			fmt.Fprintf(&out, "On its other network: %s\n", at(scheme, host))
		}
	case c.Public != "":
		link := c.publicLink(port)
		fmt.Fprintf(&out, "Wayfare is open at %s\n", link)
		printQR(&out, link)
		fmt.Fprintf(&out, "In your router, forward TCP port %[1]s and UDP port %[1]s to %s, port %d.\n",
			link[strings.LastIndex(link, ":")+1:], append(nearby, "this machine")[0], port)
		if c.CertFile == "" {
			fmt.Fprintln(&out, "Each friend's browser warns once about the certificate, which is self-signed: they choose Advanced, and proceed.")
		}
		fmt.Fprintf(&out, "On this machine, open %s\n", local)
	case c.Domain != "":
		local = c.publicLink(port)
		fallthrough
	default:
		fmt.Fprintf(&out, "Wayfare is open at %s\n", local)
	}
	if c.Public != "" && c.Passphrase == "" {
		text := strings.ToLower(rand.Text())
		fmt.Fprintf(&out, "Anyone who finds the address can play. To let in only friends, add: --passphrase %s-%s-%s\n", text[:4], text[4:8], text[8:12])
	}
	if c.bench != nil {
		fmt.Fprintf(&out, "Edit at this address, and keep it to yourself: %s/#edit=%s\n", local, c.bench.token)
	}
	fmt.Fprint(env.Stdout, out.String())
	if c.LogFormat != "json" && c.bench == nil {
		fmt.Fprintf(env.Stderr, "The operator's console is at %s/admin, and %s.\n", local, c.tokenSource())
	}
}

// tokenSource says how to get this server's operator token. A database's URL may hold a password, so it is not repeated.
func (f *serveFlags) tokenSource() string {
	switch {
	case f.OperatorToken != "":
		return "opens with the token that this server was given"
	case f.Database != "":
		return "`wayfare token` with the same --database prints its token"
	case f.Data != defaultData:
		return "`wayfare token` with the same --data prints its token"
	}
	return "`wayfare token` prints its token"
}

// nearbyHosts returns the addresses at which this machine's networks reach the server, the likeliest first.
func (f *reachFlags) nearbyHosts() (hosts []string) {
	if host := f.listenHost(); host != "" {
		return []string{host}
	}
	for _, ip := range interfaceIPs() {
		if ip.IsGlobalUnicast() && (ip.To4() != nil || len(hosts) == 0) {
			hosts = append(hosts, ip.String())
		}
	}
	return hosts
}

// printQR draws two rows of a code to a line. Its ink is for the light squares, as most terminals are dark.
func printQR(out io.Writer, link string) {
	const margin = 2
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		return // No host name is long enough.
	}
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	for y := -margin; y < code.Size+margin; y += 2 {
		for x := -margin; x < code.Size+margin; x++ {
			fmt.Fprint(out, blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		fmt.Fprintln(out)
	}
}
