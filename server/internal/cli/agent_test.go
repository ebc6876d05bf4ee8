package cli_test

import (
	"net/http"
	"testing"

	"github.com/wayfare/wayfare/server/agent"
)

func TestAnAgentDrivesARouteOverHTTP(t *testing.T) {
	world := write(t, "strip.json", `{"format": 1, "id": "strip", "terrain": {"size": [32, 32]}, "spawn": {"position": [1.5, 0, 0]},
		"objects": [{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [0, 0.6, 0], "vehicle": {"acceleration": 6}}],
		"routes": [{"id": "dash", "points": [[0, 0], [0, -4]]}]}`)
	url, _ := serve(t, "--data", t.TempDir(), "--world", world)
	a, err := agent.Join(t.Context(), url, agent.Options{Name: "Ada"})
	if err != nil {
		t.Fatal(err)
	}
	if w, err := a.World(t.Context()); err != nil || w.Room != "strip:1" || len(w.Routes) != 1 || w.Routes[0].Length != 4 {
		t.Fatalf("got %+v, %v", w, err)
	}
	var o agent.Observation
	for turn := 0; o.Progress == nil || !o.Progress.Finished; turn++ {
		last := o.Tick
		if o, err = a.Observe(t.Context()); err != nil || turn == 100 || last != 0 && o.Tick != last+(1+o.Missed.Observations)*agent.ObserveEvery {
			t.Fatalf("on turn %d, after tick %d: got %+v, %v", turn, last, o, err)
		}
		if o.Vehicle != nil {
			_, err = a.Intend(t.Context(), agent.Intent{Do: agent.Follow, Route: "dash", Style: agent.Fast})
		} else if o.Prompt == "drive" {
			_, err = a.Intend(t.Context(), agent.Intent{Do: agent.Interact})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := a.Leave(t.Context()); err != nil || o.Vehicle.Position.Z > -3 {
		t.Errorf("it left at %+v, error %v", o.Vehicle.Position, err)
	}

	for origin, want := range map[string]int{"https://elsewhere.example": http.StatusForbidden, url: http.StatusUnauthorized} {
		for _, route := range [][2]string{{http.MethodDelete, "/agent"}, {http.MethodGet, "/agent/observation"}} {
			request, _ := http.NewRequestWithContext(t.Context(), route[0], url+route[1], nil)
			request.Header.Set("Origin", origin)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			if _ = response.Body.Close(); response.StatusCode != want {
				t.Errorf("%v from %s: got %s", route, origin, response.Status)
			}
		}
	}
}
