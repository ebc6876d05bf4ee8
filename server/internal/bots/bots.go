// Package bots plays on a server over real connections, and reports how it went.
package bots

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// Config says where and how to play.
type Config struct {
	URL      string
	Count    int
	Duration time.Duration
	// Cross keeps the bots going through doorways.
	Cross bool
}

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
	// BytesPerClientPerSecond is the payload received, on the stream and in datagrams.
	BytesPerClientPerSecond float64 `json:"bytesPerClientPerSecond"`
	// LongestGapMs is the longest that any bot went without a snapshot, from its
	// first to the end of the run. For a bot that got none, it is the whole run.
	LongestGapMs float64 `json:"longestGapMs"`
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

// Run plays until the duration has passed or ctx ends.
func Run(ctx context.Context, config Config) Report {
	ctx, cancel := context.WithTimeout(ctx, config.Duration)
	defer cancel()
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()

	started := time.Now()
	bots := make([]*bot, config.Count)
	var group sync.WaitGroup
	for i := range bots {
		bots[i] = newBot(i+1, config, client, started)
		group.Go(func() { bots[i].run(ctx) })
	}
	<-ctx.Done()
	elapsed := time.Since(started)
	group.Wait()

	report := Report{Bots: config.Count}
	for _, b := range bots {
		report.add(&b.tally, elapsed)
	}
	return report
}

// tally is one bot's share of a Report.
type tally struct {
	joined, playing   bool
	errors, crossings int
	lastError         string
	bytes             int
	// lastSnapshot is the time since the start, and 0 before the first.
	lastSnapshot, longestGap time.Duration
}

func (t *tally) snapshot(now time.Duration) {
	if t.lastSnapshot > 0 {
		t.longestGap = max(t.longestGap, now-t.lastSnapshot)
	}
	t.lastSnapshot = now
}

func (r *Report) add(t *tally, elapsed time.Duration) {
	if t.joined {
		r.Joined++
	}
	if t.playing {
		r.Playing++
	}
	if t.lastError != "" {
		r.LastError = t.lastError
	}
	r.Errors += t.errors
	r.Crossings += t.crossings
	r.BytesPerClientPerSecond += float64(t.bytes) / elapsed.Seconds() / float64(r.Bots)
	r.LongestGapMs = max(r.LongestGapMs, float64(max(t.longestGap, elapsed-t.lastSnapshot).Microseconds())/1000)
}
