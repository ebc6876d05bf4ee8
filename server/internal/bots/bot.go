package bots

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/dialer"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

const (
	// A client sends on every second tick, and only updates as frequent as ticks see each one.
	frameLength = time.Second / physics.TickRate
	// steerEvery is longer, as the view of a crowd is most of a bot's work.
	steerEvery = 45 * time.Millisecond
)

type bot struct {
	tally
	config  Config
	http    *http.Client
	region  *dialer.Region
	dialer  *dialer.Dialer
	search  search
	started time.Time
	client  *netcode.Client
	walker  walker
	levels  chan fetchedLevel

	view            *netcode.View // The last, or nil in a new room.
	framed, steerAt time.Duration
}

func newBot(number int, config Config, client *http.Client, region *dialer.Region, started time.Time) *bot {
	return &bot{
		config: config, http: client, started: started, levels: make(chan fetchedLevel),
		region: region, dialer: region.Visitor("", lobby.Request{Name: fmt.Sprintf("Bot %d", number), Passphrase: config.Passphrase}),
		client: netcode.NewClient(netcode.Config{Predict: config.Predict, Rules: config.Rules}),
		walker: newWalker(uint64(number), config),
	}
}

func (b *bot) now() time.Duration { return time.Since(b.started) }

func (b *bot) frame(now time.Duration) {
	if b.playing {
		b.inRoom += now - b.framed
	}
	b.framed = now
	b.client.Update(now)
	b.arrivalMaxCm = max(b.arrivalMaxCm, 100*float64(b.client.Stats().Arrival))
	watching := b.config.Predict && b.config.Cross
	if !watching && now < b.steerAt {
		return
	}
	if b.view = b.client.View(now); watching {
		b.stillness.note(b.view, now)
	}
	if now >= b.steerAt || b.view.Passed {
		b.steerAt = now + steerEvery
		b.walker.steer(b.client, b.view, now)
		b.driving = b.view.Self != nil && b.view.Self.Vehicle != 0 && b.view.Self.Seat == 0
	}
}

func (b *bot) receiveDatagram(datagram []byte) {
	now := b.now()
	if !b.client.ReceiveDatagram(datagram, now) {
		return
	}
	b.snapshot(now)
	b.freshness.note(b.client.Ages(), b.view)
	if stats := b.client.Stats(); stats.Predicted > 0 {
		b.correctionsCm.add(100*stats.Correction, 1)
	}
}

func (b *bot) handleEvents(ctx context.Context, node string) (retry bool, err error) {
	for _, event := range b.client.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			b.enter(e, b.now())
		case netcode.LevelWanted:
			// Only a bot that predicts, or looks for doorways, needs the level.
			if b.config.Predict || b.config.Cross {
				go b.fetchLevel(ctx, node, e.Release)
			}
		case netcode.Closed:
			return e.Retry, errors.New(e.Reason)
		}
	}
	return true, nil
}

func (b *bot) enter(e netcode.Entered, now time.Duration) {
	b.joined, b.playing, b.framed = true, true, now
	b.view, b.freshness.ages = nil, nil
	if e.Crossed {
		b.crossings++
	}
	// Through an aperture it carries on as it was going.
	if !e.Crossed || b.walker.course.doorway == nil {
		b.walker.wander(now)
	}
}
