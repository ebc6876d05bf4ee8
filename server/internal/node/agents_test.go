package node

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/server/agent"
)

// direct hands requests to a handler, so that they run on synctest's clock.
type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	d.ServeHTTP(recorder, r)
	return recorder.Result(), nil
}

// desk is a node's routes for agents.
type desk struct {
	t *testing.T
	http.Handler
}

func (d desk) join(options agent.Options) (*agent.Agent, error) {
	options.HTTP = &http.Client{Transport: direct{d}}
	return agent.Join(d.t.Context(), "http://localhost", options)
}

func (d desk) enter(options agent.Options) (*agent.Agent, agent.Observation) {
	d.t.Helper()
	a, err := d.join(options)
	check(d.t, err)
	return a, observe(d.t, a)
}

func observe(t *testing.T, a *agent.Agent) agent.Observation {
	t.Helper()
	o, err := a.Observe(t.Context())
	check(t, err)
	return o
}

func intend(t *testing.T, a *agent.Agent, intent agent.Intent) {
	t.Helper()
	_, err := a.Intend(t.Context(), intent)
	check(t, err)
}

func expectRefusal(t *testing.T, err error, status int, text string) {
	t.Helper()
	if refusal, ok := errors.AsType[*agent.Error](err); !ok || refusal.Status != status || !strings.Contains(refusal.Message, text) {
		t.Errorf("got %v, want %d with %q", err, status, text)
	}
}

func TestASilentAgentLeavesAndCanReturn(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		d := desk{t, g.Agents(1)}
		a, first := d.enter(agent.Options{Name: "Ada"})
		_, err := d.join(agent.Options{})
		expectRefusal(t, err, http.StatusServiceUnavailable, "at most 1 agents")

		time.Sleep(5 * time.Second)
		if o := observe(t, a); o.Tick != first.Tick+300 && o.Tick != first.Tick+288 || o.Missed.Observations != (o.Tick-first.Tick)/agent.ObserveEvery-1 {
			t.Errorf("5 s after tick %d it got tick %d, and missed %+v", first.Tick, o.Tick, o.Missed)
		}
		time.Sleep(61 * time.Second)
		_, err = a.Observe(t.Context())
		expectRefusal(t, err, http.StatusGone, "went silent")

		back, o := d.enter(agent.Options{Credential: a.Credential()})
		if o.Self.Key != first.Self.Key || o.Self.Name != "Ada" || back.Credential() != a.Credential() {
			t.Errorf("%+v came back as %+v", first.Self, o.Self)
		}
		// The node is full, but the place is its own.
		if _, o = d.enter(agent.Options{Credential: a.Credential()}); o.Self.Key != first.Self.Key {
			t.Errorf("%+v came back as %+v", first.Self, o.Self)
		}
		if strings.Contains(g.logged.String(), a.Credential()) {
			t.Error("the credential is in the log")
		}
	})
}

func TestAnAgentAndAPlayerShareCredentialsAndTheRoom(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		d := desk{t, g.Agents(4)}
		a, first := d.enter(agent.Options{})
		if p := g.join(a.Credential()); g.self(p).Key != first.Self.Key {
			t.Errorf("the player got %s, not %s", g.self(p).Key, first.Self.Key)
		}
		_, err := a.Observe(t.Context())
		expectRefusal(t, err, http.StatusGone, "another window")

		b, _ := d.enter(agent.Options{})
		check(t, g.Stop())
		_, err = b.Observe(t.Context())
		expectRefusal(t, err, http.StatusGone, "stopping")
		_, err = d.join(agent.Options{})
		expectRefusal(t, err, http.StatusServiceUnavailable, "stopping")
	})
}

func TestAnAgentThatLeavesBrakesFirst(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		d := desk{t, g.Agents(1)}
		a, _ := d.enter(agent.Options{})
		for range 2 { // The lantern, and then the seat.
			intend(t, a, agent.Intent{Do: agent.Interact})
			time.Sleep(500 * time.Millisecond)
		}
		intend(t, a, agent.Intent{Do: agent.Steer, Forward: 1})
		time.Sleep(1900 * time.Millisecond)
		if o := observe(t, a); o.Vehicle == nil || o.Vehicle.Velocity.Z > -3 {
			t.Fatalf("got %+v", o)
		}
		check(t, a.Leave(t.Context()))
		if _, o := d.enter(agent.Options{Credential: a.Credential()}); o.Self.Seat != 1 || o.Vehicle.Velocity.Z < -0.1 {
			t.Errorf("it came back to %+v", o.Vehicle)
		}
	})
}

func TestAgentsAreKeptToTheirRates(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		d := desk{t, g.Agents(2)}
		a, _ := d.enter(agent.Options{})
		time.Sleep(time.Second)
		visit := agent.Intent{Do: agent.Visit, Room: "nowhere"}
		for range 30 {
			intend(t, a, visit)
		}
		_, err := a.Intend(t.Context(), visit)
		expectRefusal(t, err, http.StatusTooManyRequests, "30 requests a second")
		// All that the rate lets through, the session can take.
		if time.Sleep(time.Second); len(observe(t, a).Events) != 30 {
			t.Error("not every visit was answered")
		}

		full := desk{t, g.Agents(0)}
		for range 64 {
			_, err = full.join(agent.Options{})
			expectRefusal(t, err, http.StatusServiceUnavailable, "at most 0 agents")
		}
		_, err = full.join(agent.Options{})
		expectRefusal(t, err, http.StatusTooManyRequests, "8 joins a second")
	})
}

func TestBadRequestsFromAgentsAreExplained(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		d := desk{t, g.Agents(2)}
		a, _ := d.enter(agent.Options{})
		bearer := "Bearer " + a.Credential()
		for _, c := range []struct {
			request, authorization, body string
			status                       int
			text                         string
		}{
			{"GET /agent/observation", "", "", 401, "Authorization: Bearer"},
			{"GET /agent/observation?credential=" + a.Credential(), "", "", 401, "Authorization: Bearer"},
			{"GET /agent/world", "Bearer WRONG", "", 401, "no agent is playing"},
			{"POST /agent", "Basic abc", "", 401, `must be "Bearer`},
			{"POST /agent", "", `{"name": "two\nlines"}`, 400, "one line"},
			{"POST /agent", "", `{"name": "` + strings.Repeat("n", 33) + `"}`, 400, "32 characters"},
			{"POST /agent", "", `{"name": "` + strings.Repeat("n", 3000) + `"}`, 400, "32 characters"},
			{"GET /agent/intent", bearer, "", 405, "Method Not Allowed"},
			{"POST /agent/intent", bearer, "", 400, `do is ""`},
			{"POST /agent/intent", bearer, `{"do": "stop"`, 400, "cannot be read"},
			{"POST /agent/intent", bearer, `{"do": "stop"} {}`, 400, "one JSON object"},
			{"POST /agent/intent", bearer, `[]`, 400, "one JSON object"},
			{"POST /agent/intent", bearer, `{"do": "stop", "speed": 1}`, 400, `unknown field "speed"`},
			{"POST /agent/intent", bearer, `{"do": "goto", "at": [1, 2]}`, 400, "at cannot be a JSON array"},
			{"POST /agent/intent", bearer, `{"do": "follow", "route": "lap"}`, 400, `no route "lap"; allowed: none`},
			{"POST /agent/intent", bearer, `{"do": "use", "skill": "fire", "at": {}}`, 400, `no skill "fire"; allowed: none`},
			{"POST /agent/intent", bearer, strings.Repeat(" ", 4097), 413, "4096 bytes"},
			{"POST /agent/intent", bearer, `{"do": "stop"}` + "\n", 200, `{"intents":1}`},
		} {
			method, path, _ := strings.Cut(c.request, " ")
			request, answer := httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(c.body)), httptest.NewRecorder()
			request.Header.Set("Authorization", c.authorization)
			if d.ServeHTTP(answer, request); answer.Code != c.status || !strings.Contains(answer.Body.String(), c.text) {
				t.Errorf("%s with %.40q: got %d %q", c.request, c.body, answer.Code, answer.Body)
			}
		}
	})
}
