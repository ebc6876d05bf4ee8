package lobby

import (
	"encoding/base64"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/wayfare/wayfare/journal"
)

// FuzzTicket seals any fields, so that they get past the signature.
func FuzzTicket(f *testing.F) {
	s := signer{key: []byte("key")}
	sound, _ := base64.RawURLEncoding.DecodeString(s.sign(&ticket{Pass: Pass{Traveler: "wren", Room: "court:1"}, epoch: 2, expires: time.Unix(9, 0), name: "Wren"}))
	f.Add(sound[len(s.seal(nil)):])
	f.Fuzz(func(t *testing.T, fields []byte) {
		text := base64.RawURLEncoding.EncodeToString(append(s.seal(fields), fields...))
		if s.read(string(fields)) != nil || (signer{key: []byte("other")}).read(text) != nil {
			t.Fatal("a ticket that this key did not sign is read")
		}
		if first := s.read(text); first != nil {
			if second := s.read(s.sign(first)); second == nil || *second != *first {
				t.Errorf("%+v became %+v", first, second)
			}
		}
	})
}

func FuzzCredential(f *testing.F) {
	f.Add("018de fghjk-lmnpq rstuv wxyz27", "traveler:abcdefghijklmnopqrstuvwxyz")
	f.Fuzz(func(t *testing.T, secret, key string) {
		c, ok := parseCredential(secret)
		if spaced, spacedOK := parseCredential(" " + secret + "-\n"); spaced != c || spacedOK != ok {
			t.Error("gaps round a secret change it")
		}
		if c.made(journal.Key(key)) || !c.made(c.newJourney()) {
			t.Error("a credential is wrong about which travelers it made")
		}
		if name := fitName(secret); !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsAny(name, "\r\n\x00") {
			t.Errorf("%q is no name", name)
		}
	})
}

// FuzzForwardedFor has a stranger write what they like before the address that the proxy appends.
func FuzzForwardedFor(f *testing.F) {
	l := &Lobby{config: Config{Policy: Policy{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}}
	f.Add("[2001:db8::1%eth0]:80, ::ffff:10.0.0.2,unknown")
	f.Fuzz(func(t *testing.T, header string) {
		addressFor := func(header string) netip.Addr {
			return l.addressOf(&http.Request{RemoteAddr: "10.0.0.1:9", Header: http.Header{"X-Forwarded-For": {header}}})
		}
		if got := addressFor(header + ",203.0.113.5"); got != netip.MustParseAddr("203.0.113.5") {
			t.Errorf("the stranger is counted as %v", got)
		}
		if got := addressFor(header); !got.IsValid() || got.Zone() != "" {
			t.Errorf("the request is counted under %q", got)
		}
	})
}
