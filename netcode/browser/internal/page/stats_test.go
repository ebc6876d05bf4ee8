package page_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

func TestStatsMatchTheSharedSample(t *testing.T) {
	stats := netcode.Stats{
		RoundTrip: 150500 * time.Microsecond, Loss: 0.25, Silence: 1200 * time.Millisecond, BytesReceived: 5e9, BytesSent: 700,
		Predicted: 3, Correction: 0.5, Corrections: 9, TickTime: 750 * time.Microsecond, Arrival: 0.125, Arrivals: 2,
		Unexplained: 300 * time.Millisecond,
	}
	if diff := cmp.Diff(sample(t, "stats.json"), page.AppendStats(nil, stats)); diff != "" {
		t.Error(diff)
	}
}
