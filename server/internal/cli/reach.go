package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/internal/transport"
)

const defaultPort = "7420"

// reachFlags say where the server listens, and how players find it.
type reachFlags struct {
	Listen       string `group:"reach" placeholder:"HOST:PORT" help:"Where to listen (default: localhost:7420, or every address with --lan, --public or --domain). Port 0 is any free one."`
	LAN          bool   `group:"reach" xor:"reach" name:"lan" help:"Let this network's other devices play, and print a QR code for them."`
	Public       string `group:"reach" xor:"reach" placeholder:"ADDRESS" help:"Let friends play through your router, which has this address or name, with or without a port."`
	Domain       string `group:"reach" xor:"reach" placeholder:"NAME" help:"Serve https at this domain, on port 443 unless it has another. Its certificate comes from Let's Encrypt, whose terms you thereby accept."`
	PublicOrigin string `group:"reach" xor:"reach" placeholder:"URL" help:"Where players find the page, behind a proxy or a tunnel, like https://game.example."`
	PublicUDP    string `group:"reach" name:"public-udp" placeholder:"HOST:PORT" help:"Where players' UDP goes (default: the public origin's host, and the port of --listen)."`
}

func (f *reachFlags) checkReach() error {
	for flag, address := range map[string]string{"--public": f.Public, "--domain": f.Domain} {
		if host, port := splitAddress(address); address != "" && (transport.Public{Origin: "https://" + net.JoinHostPort(host, cmp.Or(port, defaultPort))}).Check() != nil {
			return fmt.Errorf("%s is %.80q; allowed: a name or an IP address, with or without a port, like game.example or 203.0.113.5:7420", flag, address)
		}
	}
	host, port, err := net.SplitHostPort(f.listen())
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return fmt.Errorf("--listen is %q; allowed: HOST:PORT with a port from 0 to 65535, like localhost:7420", f.Listen)
	}
	if (f.LAN || f.Public != "") && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		return fmt.Errorf("--listen is %q, which no other device can reach; allowed with --lan or --public: :%s, or an address on your network", f.Listen, port)
	}
	if err := (transport.Public{Origin: f.PublicOrigin}).Check(); err != nil {
		return fmt.Errorf("--public-origin: %w", err)
	}
	if err := f.public().Check(); err != nil {
		return fmt.Errorf("--public-udp: %w", err)
	}
	return nil
}

// splitAddress returns no port for an address that has none.
func splitAddress(address string) (host, port string) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return strings.Trim(address, "[]"), ""
	}
	return host, port
}

func (f *reachFlags) listen() string {
	_, domainPort := splitAddress(f.Domain)
	switch {
	case f.Listen != "":
		return f.Listen
	case f.Domain != "":
		return ":" + cmp.Or(domainPort, "443")
	case f.LAN || f.Public != "":
		return ":" + defaultPort
	default:
		return "localhost:" + defaultPort
	}
}

// listenHost returns "" for every address.
func (f *reachFlags) listenHost() string {
	if host, _ := splitAddress(f.listen()); !net.ParseIP(host).IsUnspecified() {
		return host
	}
	return ""
}

func (f *reachFlags) bind() (*transport.Server, error) {
	listener, err := transport.Listen(f.listen())
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("%w; a port below 1024 needs root or CAP_NET_BIND_SERVICE, or choose another with --listen", err)
	case err != nil:
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	listener.Public = f.public()
	return listener, nil
}

func (f *reachFlags) public() transport.Public {
	return transport.Public{Origin: f.PublicOrigin, UDP: f.PublicUDP, Forwarded: f.Public != "" || f.Domain != ""}
}

// publicLink returns the origin at which everyone finds the page, or "" if no flag says.
func (f *reachFlags) publicLink(listening int) string {
	switch host, port := splitAddress(cmp.Or(f.Public, f.Domain)); {
	case f.Public != "":
		return (&url.URL{Scheme: "https", Host: net.JoinHostPort(host, cmp.Or(port, strconv.Itoa(listening)))}).String()
	case f.Domain != "":
		return "https://" + strings.TrimSuffix(net.JoinHostPort(host, cmp.Or(port, "443")), ":443")
	default:
		return strings.TrimSuffix(f.PublicOrigin, "/")
	}
}
