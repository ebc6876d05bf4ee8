package bots

import (
	"fmt"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/netcode"
)

// Report sums a run up.
type Report struct {
	Bots int `json:"bots"`
	// Joined is how many bots entered a room, and Playing how many were in one at the end.
	Joined  int `json:"joined"`
	Playing int `json:"playing"`
	// Errors counts failed attempts to connect, and connections that ended early.
	Errors    int    `json:"errors"`
	LastError string `json:"lastError,omitempty"`
	Crossings int    `json:"crossings"`
	// Connections is how many were opened: one for each bot, if none was lost.
	Connections int `json:"connections"`
	// BytesPerClientPerSecond is the payload received, on the stream and in datagrams.
	BytesPerClientPerSecond float64 `json:"bytesPerClientPerSecond"`
	// LongestGapMs is the longest that any bot went without a snapshot, from its
	// first to the end of the run. For a bot that got none, it is the whole run.
	LongestGapMs float64 `json:"longestGapMs"`

	// Transports counts the bots by what they last connected over.
	Transports map[transport.Kind]int `json:"transports"`
	// Driving is how many were in a driver's seat at the end.
	Driving int `json:"driving"`
	// PacketsPerClientPerSecond is the datagrams sent while in a room, of which SendErrors never left.
	PacketsPerClientPerSecond float64 `json:"packetsPerClientPerSecond"`
	SendErrors                int     `json:"sendErrors"`
	Desyncs                   int     `json:"desyncs"`

	// MovingFrames is how many frames bots that cross and predict began in motion, and StillFrames on how many their view then stood still.
	MovingFrames int `json:"movingFrames"`
	StillFrames  int `json:"stillFrames"`
	// Arrivals counts the passages through an aperture that were predicted on both sides.
	Arrivals int `json:"arrivals"`

	// The rest are nil if there was nothing to measure. RoundTripMs is the mean of the bots' last estimates.
	RoundTripMs *float64 `json:"roundTripMs"`
	// CorrectionP99Cm is how far snapshots moved a predicted traveler.
	CorrectionP99Cm *float64 `json:"correctionP99Cm"`
	// ArrivalMaxCm is the greatest correction on any of the Arrivals.
	ArrivalMaxCm *float64 `json:"arrivalMaxCm"`
	// These are the time between two updates of a walking traveler: those within 10 m, and the farthest.
	NearbyStaleP99Ms   *float64 `json:"nearbyStaleP99Ms"`
	FarthestStaleP99Ms *float64 `json:"farthestStaleP99Ms"`
}

// Err returns why the run counts as failed, or nil.
func (r *Report) Err() error {
	switch {
	case r.Playing == r.Bots:
		return nil
	case r.LastError == "":
		return fmt.Errorf("only %d of %d bots had joined by the end", r.Playing, r.Bots)
	default:
		return fmt.Errorf("only %d of %d bots were playing at the end: %s", r.Playing, r.Bots, r.LastError)
	}
}

// tally is one bot's share of a Report.
type tally struct {
	joined, playing   bool
	errors, crossings int
	lastError         string
	bytes             int
	// lastSnapshot is the time since the start, and 0 before the first.
	lastSnapshot, longestGap time.Duration

	kind                transport.Kind
	driving             bool
	packets, sendErrors int
	inRoom              time.Duration
	stats               netcode.Stats
	arrivalMaxCm        float64
	correctionsCm       histogram
	freshness           freshness
	connections         int
	stillness           stillness
}

func (t *tally) snapshot(now time.Duration) {
	if t.lastSnapshot > 0 {
		t.longestGap = max(t.longestGap, now-t.lastSnapshot)
	}
	t.lastSnapshot = now
}

func summarise(tallies []*tally, elapsed time.Duration) Report {
	r := Report{Bots: len(tallies), Transports: map[transport.Kind]int{}}
	var corrections, nearby, farthest histogram
	var inRoom, roundTrips time.Duration
	var packets, timed int
	for _, t := range tallies {
		r.add(t, elapsed)
		corrections.merge(t.correctionsCm)
		nearby.merge(t.freshness.nearbyMs)
		farthest.merge(t.freshness.farthestMs)
		packets, inRoom = packets+t.packets, inRoom+t.inRoom
		if t.stats.RoundTrip > 0 {
			roundTrips, timed = roundTrips+t.stats.RoundTrip, timed+1
		}
	}
	if inRoom > 0 {
		r.PacketsPerClientPerSecond = float64(packets) / inRoom.Seconds()
	}
	if timed > 0 {
		r.RoundTripMs = new(milliseconds(roundTrips / time.Duration(timed)))
	}
	r.CorrectionP99Cm, r.NearbyStaleP99Ms, r.FarthestStaleP99Ms = corrections.p99(), nearby.p99(), farthest.p99()
	return r
}

func (r *Report) add(t *tally, elapsed time.Duration) {
	if t.joined {
		r.Joined++
	}
	if t.playing {
		r.Playing++
	}
	if t.playing && t.driving {
		r.Driving++
	}
	if t.kind != "" {
		r.Transports[t.kind]++
	}
	if t.lastError != "" {
		r.LastError = t.lastError
	}
	if t.stats.Arrivals > 0 && (r.ArrivalMaxCm == nil || t.arrivalMaxCm > *r.ArrivalMaxCm) {
		r.ArrivalMaxCm = &t.arrivalMaxCm
	}
	r.Arrivals += t.stats.Arrivals
	r.Errors += t.errors
	r.Connections += t.connections
	r.MovingFrames += t.stillness.frames
	r.StillFrames += t.stillness.still
	r.SendErrors += t.sendErrors
	r.Desyncs += t.stats.Desyncs
	r.Crossings += t.crossings
	r.BytesPerClientPerSecond += float64(t.bytes) / elapsed.Seconds() / float64(r.Bots)
	r.LongestGapMs = max(r.LongestGapMs, milliseconds(max(t.longestGap, elapsed-t.lastSnapshot)))
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
