package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/node"
)

// nodeName is what a region file's "nodes" can hold.
var nodeName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

type nodeFlags struct {
	Node      string `placeholder:"NAME" help:"What the log and a world's \"nodes\" call this node (default: its host name and port)."`
	Advertise string `placeholder:"HOST:PORT" help:"Where other nodes reach --listen over UDP (default: that address or, for all addresses, the one that reaches the database)."`
}

func (c *nodeFlags) checkNode() error {
	if c.Node != "" && !nodeName.MatchString(c.Node) {
		return fmt.Errorf("--node is %.80q; allowed: 1 to 64 letters, digits, dots, hyphens and underscores", c.Node)
	}
	if _, port, err := net.SplitHostPort(c.Advertise); c.Advertise != "" && (err != nil || port == "" || (transport.Public{Origin: "http://" + c.Advertise}).Check() != nil) {
		return fmt.Errorf("--advertise is %.80q; allowed: HOST:PORT with a port from 1 to 65535, like 10.0.0.2:7420", c.Advertise)
	}
	return nil
}

func (c *serveCommand) startNode(ctx context.Context, listener *transport.Server, config node.Config) (*node.Node, error) {
	port := strconv.Itoa(listener.Port())
	address := cmp.Or(c.Advertise, net.JoinHostPort(reachableHost(c.listenHost(), config.Journal.LocalIP(), interfaceIPs()), port))
	machine, _ := os.Hostname()
	config.Name = cmp.Or(c.Node, defaultNodeName(machine, port))
	config.Page = cmp.Or(c.publicLink(listener.Port()), "http://"+address)
	config.Secret = os.Getenv(node.SecretVariable)
	if c.Database != "" {
		config.Peering = &node.Peering{Address: address, Serve: func(m *mesh.Mesh) error {
			listener.Divert(mesh.Protocol, m.Serve)
			return nil
		}}
	}
	return node.Start(ctx, config)
}

func defaultNodeName(machine, port string) string {
	machine, _, _ = strings.Cut(machine, ".")
	if name := machine + "-" + port; machine != "" && nodeName.MatchString(name) {
		return name
	}
	return "node-" + port
}

// reachableHost returns where others find a node that listens on a host. If that is every address, it
// takes the one on the database's network, where the other nodes are too, or else the machine's first.
func reachableHost(listening string, toDatabase net.IP, own []net.IP) string {
	if listening != "" && !net.ParseIP(listening).IsUnspecified() {
		return listening
	}
	for _, ip := range append([]net.IP{toDatabase}, own...) {
		if ip.IsGlobalUnicast() {
			return ip.String()
		}
	}
	return "localhost"
}

// virtual are how the names of interfaces begin that lead only to this machine's containers and guests.
var virtual = []string{"docker", "br-", "veth", "vEthernet", "virbr", "vmnet", "vboxnet", "podman", "cni", "lxc", "lxd"}

// interfaceIPs returns the addresses of the machine's real interfaces that are up, IPv4 first.
func interfaceIPs() []net.IP {
	var v4, v6 []net.IP
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		if i.Flags&net.FlagUp == 0 || slices.ContainsFunc(virtual, func(prefix string) bool { return strings.HasPrefix(i.Name, prefix) }) {
			continue
		}
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil {
				v4 = append(v4, network.IP)
			} else if ok {
				v6 = append(v6, network.IP)
			}
		}
	}
	return append(v4, v6...)
}
