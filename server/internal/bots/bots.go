// Package bots plays on a server over real connections, and reports how it went.
package bots

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/dialer"
)

// Config says where and how to play.
type Config struct {
	// URL is a node's page, or an invitation.
	URL        string
	Passphrase string
	Count      int
	Duration   time.Duration
	// Cross keeps the bots going through doorways.
	Cross bool
	// Drive has each bot take a cart, if one is free nearby.
	Drive bool
	// Predict has them run the simulation, as browsers do.
	Predict   bool
	Transport transport.Kind
	// Link is added to the real one, in each direction.
	Link lossy.Conditions
	// Rules must be those of the server's game, if it has any.
	Rules *rules.Rules
}

// Run plays until the duration has passed, ctx ends or no bot may play.
func Run(ctx context.Context, config Config) Report {
	ctx, cancel := context.WithTimeout(ctx, config.Duration)
	defer cancel()
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()

	started, region := time.Now(), dialer.NewRegion(client, config.URL)
	bots := make([]*bot, config.Count)
	var group sync.WaitGroup
	for i := range bots {
		bots[i] = newBot(i+1, config, client, region, started)
		group.Go(func() { bots[i].run(ctx) })
	}
	go func() {
		group.Wait()
		cancel() // There is no point in waiting once every bot has been refused for good.
	}()
	region.Follow(ctx)
	elapsed := time.Since(started)
	group.Wait()

	tallies := make([]*tally, len(bots))
	for i, b := range bots {
		b.stats, tallies[i] = b.client.Stats(), &b.tally
		b.arrivalMaxCm = max(b.arrivalMaxCm, 100*float64(b.stats.Arrival))
	}
	return summarise(tallies, elapsed)
}
