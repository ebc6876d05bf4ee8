package lobby

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
)

// call is an HTTP request, from this machine unless it says otherwise.
type call struct{ route, body, bearer, from, forwarded, origin, encodings string }

func (c call) request() *http.Request {
	method, path, _ := strings.Cut(c.route, " ")
	r := httptest.NewRequest(method, path, strings.NewReader(c.body))
	r.RemoteAddr = cmp.Or(c.from, "127.0.0.1:1")
	for name, value := range map[string]string{"X-Forwarded-For": c.forwarded, "Origin": c.origin, "Accept-Encoding": c.encodings} {
		if value != "" {
			r.Header.Set(name, value)
		}
	}
	if c.bearer != "" {
		r.Header.Set("Authorization", "Bearer "+c.bearer)
	}
	return r
}

func (d *desk) expect(c call, status int, text string) *httptest.ResponseRecorder {
	d.Helper()
	w := httptest.NewRecorder()
	d.Pages(http.NotFoundHandler(), transport.Public{Others: d.Lobby}.Guard).ServeHTTP(w, c.request())
	if w.Code != status || !strings.Contains(w.Body.String(), text) {
		d.Fatalf("%.80v: got %d %s, want %d with %s", c, w.Code, w.Body, status, text)
	}
	return w
}

func TestTheRoutesAnswerAsDocumented(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy.Passphrase = "open sesame"
		d := r.start()
		var grant Grant
		answer := d.expect(call{route: "POST /lobby/enter", body: `{"name": "<b>Wren", "passphrase": "open sesame"}`}, 200, `"room":"court:1"`)
		r.must(json.Unmarshal(answer.Body.Bytes(), &grant))
		r.equal("caching", answer.Header().Get("Cache-Control"), "no-store")
		d.play(&grant)

		place := fmt.Sprintf(`"room":"court:1","title":"The court","release":%q`, grant.Release)
		d.expect(call{route: "GET /lobby" + grant.Invitation[1:], bearer: grant.Credential}, 200, fmt.Sprintf(
			`{"region":"west","passphrase":true,"nodes":[],"worlds":[{"id":"court","name":"The court","release":%q,"locked":false}],`+
				`"journeys":[{"id":%q,"name":"\u003cb\u003eWren",%s,"served":true}],"invitation":{%s}}`, grant.Release, grant.Journey, place, place))
		d.expect(call{route: "POST /lobby/continue", bearer: grant.Credential}, 200, place)
		d.expect(call{route: "GET /releases/" + grant.Release}, 200, "")
		full := d.expect(call{route: "POST /lobby/enter", body: `{"passphrase": "open sesame"}`}, 409,
			`{"error":"Every room is full.","code":"full","retry":true,"retryAfter":2,"nodes":[]}`)
		r.equal("Retry-After", full.Header().Get("Retry-After"), "2")

		for _, secret := range []string{grant.Credential, strings.ReplaceAll(grant.Credential, "-", ""), grant.Ticket, r.policy.Passphrase} {
			r.equal("a secret is in the log or the invitation", r.logged.has(secret) || strings.Contains(grant.Invitation, secret), false)
		}
	}, flat("court", 1, 1))
}

func TestBadRequestsAreExplained(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		for body, text := range map[string]string{
			`{"name": 7}`: "name cannot be a JSON number", `[]`: "one JSON object", `{} {}`: "one JSON object", `{"name"`: "cannot be read",
			`{"colour": "red"}`: "unknown field", strings.Repeat(" ", maxBodyBytes+1): "at most 4096 bytes",
		} {
			d.expect(call{route: "POST /lobby/enter", body: body}, 400, text)
		}
		d.expect(call{route: "GET /lobby?region=east"}, 404, `"code":"region"`)
		d.expect(call{route: "GET /lobby?room=court:9"}, 404, `"code":"room"`)
		d.expect(call{route: "GET /lobby?room=vault:1"}, 403, `"code":"locked"`)
		d.expect(call{route: "GET /lobby", bearer: "nonsense"}, 401, `"code":"credential"`)

		r.must(d.pending.Acquire(r.Context(), maxPending))
		d.expect(call{route: "POST /lobby/enter"}, 503, "too many arrivals")
		d.pending.Release(maxPending)
		r.stop()
		d.expect(call{route: "POST /lobby/enter"}, 503, "stopping")
		d.expect(call{route: "GET /healthz"}, 503, "stopping")
	}, flat("court", 1, 1), locked(flat("vault", 1, 1)))
}

func TestPagesOfOtherNodesEvenGoneAndOfAllowedOriginsMayUseANode(t *testing.T) {
	inRegion(t, func(r *region) {
		r.policy.Origins = []string{"https://portal.example"}
		a, b := r.startTwo()
		a.expect(call{route: "GET /lobby"}, 200, `"nodes":["http://b.example"]`)
		r.must(b.node.Stop())
		r.desks = r.desks[:1]
		time.Sleep(5 * time.Second)
		a.expect(call{route: "GET /lobby"}, 200, `"nodes":[]`)

		for route, status := range map[string]int{"OPTIONS /lobby/enter": 204, "GET /lobby": 200, "POST /lobby/continue": 404, "GET /releases/00": 404} {
			for _, origin := range []string{"http://b.example", "https://portal.example"} {
				header := a.expect(call{route: route, origin: origin}, status, "").Header()
				r.equal(route, header.Get("Access-Control-Allow-Origin"), origin)
			}
			for _, origin := range []string{"https://b.example", "https://other.example", "null"} {
				header := a.expect(call{route: route, origin: origin}, 403, "own pages").Header()
				r.equal(route, header.Get("Access-Control-Allow-Origin"), "")
			}
		}
		policy := a.expect(call{route: "GET /healthz"}, 200, "ok").Header().Get("Content-Security-Policy")
		r.equal("the page may reach other nodes", strings.Contains(policy, "connect-src 'self' http: https: ws: wss:;"), true)
	}, flat("court", 1, 1))
}
