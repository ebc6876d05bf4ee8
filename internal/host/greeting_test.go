package host

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/internal/protocol"
)

func TestAClientOfAnotherBuildIsNamedOnBothSides(t *testing.T) {
	for _, c := range []struct {
		hello protocol.Hello
		named string // Empty if it is let in.
	}{
		{protocol.Hello{Version: protocol.Version, Build: "current"}, ""},
		{protocol.Hello{Version: protocol.Version}, ""},
		{protocol.Hello{Version: protocol.Version, Build: "stale"}, "stale"},
		{protocol.Hello{Version: 99}, "protocol 99"},
	} {
		var log strings.Builder
		s := NewSession(Options{Build: "current", Log: slog.New(slog.NewTextHandler(&log, nil))})
		var hello *Hello
		for _, b := range protocol.Frame(c.hello) {
			hello = s.ReceiveStream([]byte{b})
		}
		if (hello == nil) != (c.named != "") || s.goodbye.Reload != (c.named != "") || s.goodbye.Retry {
			t.Errorf("%+v gave %v and %+v", c.hello, hello, s.goodbye)
		}
		for _, side := range []string{s.goodbye.Reason, log.String()} {
			if c.named != "" && (!strings.Contains(side, c.named) || !strings.Contains(side, "current")) {
				t.Errorf("%q does not name both builds", side)
			}
		}
	}
}
