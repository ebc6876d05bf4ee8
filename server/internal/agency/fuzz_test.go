package agency

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/deputy"
)

// FuzzIntent takes a body as far as a deputy who is in no room yet, and so can only stop or steer.
func FuzzIntent(f *testing.F) {
	f.Add(`{"do": "steer", "forward": 1, "right": -0.5, "handbrake": true, "seconds": 2}`)
	f.Add(`{"do": "use", "skill": "crater", "at": {"x": 1, "z": 2}}`)
	f.Fuzz(func(t *testing.T, body string) {
		var in agent.Intent
		if err := decode(httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/agent/intent", strings.NewReader(body)), &in); err != nil {
			if refusal, ok := errors.AsType[*agent.Error](err); !ok || refusal.Status/100 != 4 {
				t.Errorf("the body is not blamed: %v", err)
			}
			return
		}
		_, err := deputy.New(nil, nil).Intend(in, 0)
		if sound := in.Do == agent.Stop || in.Do == agent.Steer && max(in.Forward, -in.Forward, in.Right, -in.Right) <= 1; err == nil && !sound {
			t.Errorf("%+v is taken", in)
		}
	})
}
