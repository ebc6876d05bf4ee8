package lobby

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"
)

const school, elsewhere = "203.0.113.7:1", "198.51.100.1:1"

func TestWhoseRequestItIs(t *testing.T) {
	l := &Lobby{config: Config{Log: slog.New(slog.DiscardHandler)}}
	for _, text := range []string{"10.0.0.0/8", "::ffff:192.0.2.1"} {
		proxy, err := ParseProxy(text)
		if err != nil {
			t.Fatal(err)
		}
		l.config.TrustedProxies = append(l.config.TrustedProxies, proxy)
	}
	const unlimited = "invalid IP"
	for _, c := range []struct{ from, forwarded, want string }{
		{school, "", "203.0.113.7"},
		{school, "198.51.100.1", "203.0.113.7"},
		{"[::ffff:203.0.113.7]:1", "", "203.0.113.7"},
		{"[2001:db8:1:2:3:4:5:6]:1", "", "2001:db8:1:2::"},
		{"[::1]:1", "", unlimited},
		{"10.0.0.1:1", "", unlimited},
		{"127.0.0.1:1", "203.0.113.7", "127.0.0.1"},
		{"192.0.2.1:1", "203.0.113.7:4711", "203.0.113.7"},
		{"10.0.0.1:1", "198.51.100.1, 203.0.113.7, 10.0.0.2", "203.0.113.7"},
		{"10.0.0.1:1", "10.0.0.9, 203.0.113.7", "203.0.113.7"},
		{"10.0.0.1:1", "[2001:db8::1]:4711", "2001:db8::"},
		{"10.0.0.1:1", "198.51.100.1, unknown", "10.0.0.1"},
	} {
		if got := l.addressOf(call{route: "GET /", from: c.from, forwarded: c.forwarded}.request()); got.String() != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	overUDP := call{route: "GET /", from: "10.0.0.1:1", forwarded: "198.51.100.1"}.request()
	if overUDP.ProtoMajor = 3; l.addressOf(overUDP).IsValid() {
		t.Error("a header that came over HTTP/3 was believed")
	}
}

func TestWhoseConnectionItIs(t *testing.T) {
	l := &Lobby{config: Config{Policy: Policy{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}, addresses: newAddresses(0)}
	const nobody = "invalid IP"
	for from, want := range map[string]string{
		"::ffff:203.0.113.7": "203.0.113.7", "2001:db8:1:2:3:4:5:6": "2001:db8:1:2::", "fe80::1%eth0": "fe80::",
		"::ffff:127.0.0.1": nobody, "::1": nobody, "::ffff:10.0.0.1": nobody,
	} {
		if got := l.Share().Holder(netip.MustParseAddr(from)); got.String() != want {
			t.Errorf("%s counts against %v", from, got)
		}
	}
	for perAddress, want := range map[int]int{0: 2048, 1: 32, 1000: 4000} {
		if l.addresses = newAddresses(perAddress); l.Share().Connections != want {
			t.Errorf("a limit of %d allows %d sockets", perAddress, l.Share().Connections)
		}
	}
}

func TestEachAddressBehindAProxyHasItsOwnRates(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy = Policy{PerAddress: 2, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
		d := r.start()
		by := func(route, body, who string) call {
			return call{route: route, body: body, from: "10.0.0.1:1", forwarded: who}
		}
		d.enter("", Request{Room: "cell:1"})
		for range 3 { // A refusal is no journey.
			d.expect(by("POST /lobby/enter", `{"room": "cell:1"}`, school), 409, "full")
		}
		for range 2 {
			d.expect(by("POST /lobby/enter", "", school), 200, "ticket")
		}
		d.expect(by("POST /lobby/enter", "", school), 429, "too many journeys")
		for range 2*requestBurst - 6 {
			d.expect(by("GET /lobby", "", school), 200, "west")
		}
		d.expect(by("GET /lobby", "", school), 429, "too often")
		d.expect(by("POST /lobby/enter", "", elsewhere), 200, "ticket")
		for range 5 * requestBurst {
			d.expect(call{route: "POST /lobby/enter"}, 200, "ticket")
		}
		time.Sleep(time.Second)
		d.expect(by("GET /lobby", "", school), 200, "west")
	}, flat("court", 1, 64), flat("cell", 1, 1))
}

func TestAFullRoomBehindOneAddressCanEnterAndRedialFor5Seconds(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		for range 256 {
			d.expect(call{route: "POST /lobby/enter", from: school}, 200, "ticket")
		}
		for range 20 {
			time.Sleep(time.Second / 4)
			for range 256 {
				r.must(d.addresses.request(parseHop(school)))
			}
		}
	}, flat("court", 1, 256))
}

func TestGuessingThePassphraseLocksOutOnlyTheGuesser(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy.Passphrase = "right"
		d := r.start()
		right := call{route: "POST /lobby/enter", body: `{"passphrase": "right"}`, from: school}
		for range guessBurst {
			d.expect(call{route: right.route, body: `{"passphrase": "wrong"}`, from: school}, 401, "not the passphrase")
		}
		d.expect(right, 429, "too many passphrases")
		d.expect(call{route: right.route, body: right.body, from: elsewhere}, 200, "ticket")
		time.Sleep(2 * time.Second)
		d.expect(right, 200, "ticket")
	}, flat("court", 1, 4))
}

func TestAnAddressHasOnlySoManyConnections(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy.PerAddress = 2
		d, hangUp := r.start(), make(chan struct{})
		gate := d.Gate(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-hangUp }))
		connect := func() int {
			w := httptest.NewRecorder()
			gate.ServeHTTP(w, call{route: "GET /play", from: school}.request())
			return w.Code
		}
		go connect()
		go connect()
		time.Sleep(time.Millisecond)
		r.equal("the third", connect(), http.StatusTooManyRequests)
		d.expect(call{route: "POST /lobby/enter", from: school}, 429, "--max-per-address")
		close(hangUp)
		time.Sleep(time.Millisecond)
		r.equal("the next", connect(), http.StatusOK)
	}, flat("court", 1, 4))
}

func TestOnlySoManyAddressesAreRememberedAndNoneWithAConnectionForgotten(t *testing.T) {
	t.Parallel()
	l := &Lobby{addresses: newAddresses(1)}
	if _, err := l.Connect(parseHop(school)); err != nil {
		t.Fatal(err)
	}
	for address, i := netip.MustParseAddr("10.0.0.0"), 0; i < maxAddresses+1000; address, i = address.Next(), i+1 {
		if err := l.addresses.request(address); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := l.Connect(parseHop(school)); len(l.addresses.known) != maxAddresses || !isRefusal(err, TooOften) {
		t.Errorf("%d are remembered, and a second connection got %v", len(l.addresses.known), err)
	}
}
