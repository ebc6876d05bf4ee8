package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/server/internal/bots"
)

// addHome returns a home's router, and a machine behind it that nothing outside has a route to.
func (n *network) addHome(forwards string) (router, inside *machine) {
	n.t.Helper()
	router, inside = n.addMachine(), n.newMachine("192.168.1.2")
	check(n.t, ip(router, "link add lan type veth peer name eth0 netns "+inside.holder, "address add 192.168.1.1/24 dev lan", "link set lan up"))
	check(n.t, ip(inside, "link set lo up", "link set eth0 up", "address add 192.168.1.2/24 dev eth0", "route add default via 192.168.1.1"))
	nat := router.command("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward && nft -f -")
	nat.Stdin = strings.NewReader(fmt.Sprintf(`table ip nat {
		chain in { type nat hook prerouting priority -100; %s
		}
		chain out { type nat hook postrouting priority 100; oifname eth0 masquerade random
		}
	}`, forwards))
	if out, err := nat.CombinedOutput(); err != nil {
		n.t.Fatalf("this test needs nftables: %v: %s", err, out)
	}
	return router, inside
}

func TestFriendsPlayFromBehindTheirNATThroughTheHostsOwn(t *testing.T) {
	t.Parallel()
	for forwarded, transport := range map[string]string{"tcp, udp": "webtransport", "tcp": "websocket"} {
		n := newNetwork(t)
		router, host := n.addHome("meta l4proto { " + forwarded + " } th dport 9000 dnat to 192.168.1.2:7420")
		_, friend := n.addHome("")
		wayfare := append(os.Environ(), roleVariable+"=wayfare")

		server := host.command(os.Args[0], "serve", "--public", router.address+":9000", "--data", t.TempDir(), "--config", "testdata/region.json")
		server.Env, server.Stderr = wayfare, t.Output()
		out, err := server.StdoutPipe()
		check(t, err)
		check(t, server.Start())
		t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
		banner := make([]byte, 4096)
		size, _ := io.ReadAtLeast(out, banner, 1)
		if !strings.Contains(string(banner[:size]), "forward TCP port 9000 and UDP port 9000 to 192.168.1.2, port 7420") {
			t.Fatalf("the host is told: %s", banner[:size])
		}

		// With UDP forwarded it must be used, and without it the bots must find that out.
		choice := strings.Replace(transport, "websocket", "auto", 1)
		players := friend.command(os.Args[0], "bots", "http://"+router.address+":9000/?room=yard:1", "--count", "2", "--cross", "--duration", "8s", "--json", "--transport", choice)
		players.Env, players.Stderr = wayfare, t.Output()
		text, err := players.Output()
		var report bots.Report
		if err != nil || json.Unmarshal(text, &report) != nil || report.Crossings == 0 || !strings.Contains(strings.ReplaceAll(string(text), " ", ""), `"`+transport+`":2`) {
			t.Errorf("with %s forwarded: got %s, %v", forwarded, text, err)
		}
	}
}
