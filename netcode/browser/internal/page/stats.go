package page

import (
	"time"

	"github.com/wayfare/wayfare/netcode"
)

// AppendStats appends a client's figures, as assets/client/src/core/stats.ts reads
// them. Times are in milliseconds.
func AppendStats(numbers []float64, s netcode.Stats) []float64 {
	return append(numbers,
		milliseconds(s.RoundTrip), s.Loss, milliseconds(s.Silence), float64(s.BytesReceived), float64(s.BytesSent),
		float64(s.Predicted), float64(s.Correction), float64(s.Corrections), milliseconds(s.TickTime),
		float64(s.Arrival), float64(s.Arrivals), milliseconds(s.Unexplained))
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
