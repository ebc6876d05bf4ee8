package cli

import (
	"net"
	"strings"
	"testing"
)

func TestANodeAdvertisesAnAddressThatOthersCanReach(t *testing.T) {
	own := []net.IP{net.ParseIP("127.0.0.1"), net.ParseIP("172.17.0.1"), net.ParseIP("10.0.0.2")}
	for _, c := range []struct {
		listening, toDatabase string
		own                   []net.IP
		want                  string
	}{
		{"localhost", "10.0.0.2", own, "localhost"},
		{"10.0.0.9", "10.0.0.2", own, "10.0.0.9"},
		{"", "10.0.0.2", own, "10.0.0.2"},
		{"::", "127.0.0.1", own, "172.17.0.1"},
		{"0.0.0.0", "", own[:1], "localhost"},
	} {
		if got := reachableHost(c.listening, net.ParseIP(c.toDatabase), c.own); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestANodesNameIsOneThatARegionFileCanHold(t *testing.T) {
	for machine, want := range map[string]string{"game3.example": "game3-7420", "": "node-7420", "Zoë's laptop": "node-7420"} {
		if got := defaultNodeName(machine, "7420"); got != want {
			t.Errorf("%q: got %q", machine, got)
		}
	}
	for flags, want := range map[nodeFlags]string{
		{Node: "a b"}: "--node", {Node: strings.Repeat("a", 65)}: "--node",
		{Advertise: "10.0.0.2"}: "--advertise", {Advertise: ":7420"}: "--advertise", {Advertise: "0.0.0.0:7420"}: "--advertise", {Advertise: "a:0"}: "--advertise",
		{Node: "big_1.west", Advertise: "[fd00::2]:7420"}: "", {}: "",
	} {
		if err := flags.checkNode(); (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: got %v", flags, err)
		}
	}
}
