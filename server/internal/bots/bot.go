package bots

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/transport"
	"github.com/wayfare/wayfare/physics"
)

const (
	// A client sends on every second tick, and only updates as frequent as ticks see each one.
	frameLength = time.Second / physics.TickRate
	// steerEvery is longer, as the view of a crowd is most of a bot's work.
	steerEvery  = 45 * time.Millisecond
	dialTimeout = 5 * time.Second
	redialPause = 500 * time.Millisecond
)

type bot struct {
	tally
	config  Config
	http    *http.Client
	started time.Time
	client  *netcode.Client
	walker  walker
	levels  chan fetchedLevel

	view            *netcode.View // The last, or nil in a new room.
	framed, steerAt time.Duration
}

func newBot(number int, config Config, client *http.Client, started time.Time) *bot {
	return &bot{
		config: config, http: client, started: started, levels: make(chan fetchedLevel),
		client: netcode.NewClient(netcode.Config{Name: fmt.Sprintf("Bot %d", number), Predict: config.Predict}),
		walker: newWalker(uint64(number), config),
	}
}

func (b *bot) now() time.Duration { return time.Since(b.started) }

func (b *bot) run(ctx context.Context) {
	for {
		retry, err := b.connectAndPlay(ctx)
		if deadline, _ := ctx.Deadline(); ctx.Err() != nil || !time.Now().Before(deadline) {
			return
		}
		b.playing, b.lastError = false, err.Error()
		b.errors++
		if !retry {
			return
		}
		select {
		case <-time.After(redialPause):
		case <-ctx.Done():
			return
		}
	}
}

func (b *bot) connectAndPlay(ctx context.Context) (retry bool, err error) {
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	conn, err := transport.Dial(dialing, b.http, b.config.URL, b.config.Transport)
	cancel()
	if err != nil {
		return true, err
	}
	link := transport.NewLink(conn)
	bad := newBadLink(link, conn.Kind(), b.config.Link, b.walker.random.Uint64(), b.now)
	defer func() {
		link.Close()
		b.packets, b.sendErrors = b.packets+bad.sent, b.sendErrors+link.SendErrors()
	}()
	b.kind, b.connections, b.stillness.moving = conn.Kind(), b.connections+1, false
	return b.play(ctx, link, bad)
}

func (b *bot) play(ctx context.Context, link *transport.Link, bad *badLink) (retry bool, err error) {
	b.client.Connect(bad, b.now())
	frames, due := time.NewTicker(frameLength), time.NewTimer(0)
	defer frames.Stop()
	defer due.Stop()
	for stream := link.Stream(); ; {
		select {
		case data, open := <-stream:
			if b.bytes += len(data); open {
				bad.streamIn.Send(data, b.now())
			} else {
				stream = nil
			}
		case datagram := <-link.Datagrams():
			b.bytes += len(datagram)
			bad.datagramsIn.Send(datagram, b.now())
		case fetched := <-b.levels:
			if err := fetched.load(b.client); err != nil {
				return true, err
			}
		case <-frames.C:
			b.frame(b.now())
		case <-due.C:
		case <-ctx.Done():
			return false, ctx.Err()
		}
		due.Reset(bad.deliver(b.client.ReceiveStream, b.receiveDatagram))
		// The reason for the end may still be on its way.
		if _, more := bad.streamIn.Next(); stream == nil && !more {
			b.client.Disconnect("The connection ended.")
		}
		if retry, err := b.handleEvents(ctx); err != nil {
			return retry, err
		}
	}
}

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

func (b *bot) handleEvents(ctx context.Context) (retry bool, err error) {
	for _, event := range b.client.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			b.enter(e, b.now())
		case netcode.LevelWanted:
			// Only a bot that predicts, or looks for doorways, needs the level.
			if b.config.Predict || b.config.Cross {
				go b.fetchLevel(ctx, e.Release)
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
