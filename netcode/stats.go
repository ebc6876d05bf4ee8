package netcode

import (
	"iter"
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

const (
	// smoothing is the share of each reading that goes into a mean.
	smoothing = 1.0 / 32
	// leastCorrection, in metres, is the least that is counted.
	leastCorrection = 0.001
)

// Stats says how a client's connection is doing. Counts run from its creation.
type Stats struct {
	RoundTrip time.Duration
	// Loss is the share of snapshots that have lately not come, or come too late.
	Loss float64
	// Silence is how long there has been no snapshot, not counting the client's own stalls.
	// Unexplained is the part of it since the server last said that the traveler is between rooms.
	Silence, Unexplained     time.Duration
	Snapshots                int
	BytesReceived, BytesSent int

	// Lead is how many ticks the client's inputs are ahead of its last snapshot.
	Lead int
	// Predicted is how many things the client simulates.
	Predicted int
	// Correction is how far the last snapshot moved the predicted traveler, in
	// metres. Corrections counts those of 1 mm or more.
	Correction  float32
	Corrections int
	// Arrival is the correction on coming through the last aperture. Arrivals counts those that were predicted on both sides.
	Arrival  float32
	Arrivals int
	// Desyncs counts the times that the client found its copy of a room wrong.
	Desyncs int

	// TickTime is the longest tick of the room's last 2 s.
	TickTime time.Duration
}

// Stats returns the client's figures.
func (c *Client) Stats() Stats {
	stats := c.stats
	stats.Unexplained = c.Silence()
	if p := c.shown; c.entered {
		stats.Lead = int(c.pilot.open - min(c.pilot.open, p.snapshots.header.Applied))
		if p.predictor != nil && p.predictor.active() {
			stats.Predicted = len(p.predictor.premises.list)
		}
	}
	return stats
}

func (s *Stats) noteSnapshot(capture, last uint64) {
	if last > 0 {
		s.Loss = 1 - (1-s.Loss)*math.Pow(1-smoothing, float64(capture-last-1))
	}
	s.Loss *= 1 - smoothing
	s.Silence, s.Snapshots = 0, s.Snapshots+1
}

func (s *Stats) noteRoundTrip(reading time.Duration) {
	if s.RoundTrip == 0 {
		s.RoundTrip = reading
	}
	s.RoundTrip += time.Duration(float64(reading-s.RoundTrip) * smoothing)
}

func (s *Stats) noteCorrection(metres float32) {
	if s.Correction = metres; metres >= leastCorrection {
		s.Corrections++
	}
}

// Ages yields, for each thing by serial, how much older its state is than the
// newest snapshot. It grows without end for a thing at rest.
func (c *Client) Ages() iter.Seq2[uint32, time.Duration] {
	return func(yield func(uint32, time.Duration) bool) {
		if c.replica == nil {
			return
		}
		newest := c.replica.snapshots.header.Capture
		for _, t := range c.replica.tracks {
			if !yield(t.Serial, time.Duration(newest-min(newest, t.capture))*protocol.TicksPerDatagram*tickLength) {
				return
			}
		}
	}
}
