package agent_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/server/agent"
)

func TestJoiningWhatIsNotAWayfareServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/agent" {
			fmt.Fprint(w, "<html>")
		} else {
			http.Error(w, strings.Repeat("no ", 1<<20), http.StatusBadGateway)
		}
	}))
	defer server.Close()

	if _, err := agent.Join(t.Context(), server.URL+"/", agent.Options{}); err == nil || !strings.Contains(err.Error(), "did not answer as a Wayfare server does") {
		t.Errorf("got %v", err)
	}
	_, err := agent.Join(t.Context(), server.URL+"/proxy", agent.Options{})
	if refusal, ok := errors.AsType[*agent.Error](err); !ok || refusal.Status != http.StatusBadGateway || len(refusal.Message) > 4096 || !strings.HasSuffix(err.Error(), "(HTTP 502)") {
		t.Errorf("got %.100v", err)
	}
}
