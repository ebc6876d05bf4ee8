package bots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/transport"
)

const (
	updateEvery = time.Second / 30
	dialTimeout = 5 * time.Second
	redialPause = 500 * time.Millisecond
	// maxLevelBytes is above the largest level that a world file can give.
	maxLevelBytes = 256 << 20
)

type bot struct {
	tally
	url     string
	http    *http.Client
	started time.Time
	client  *netcode.Client
	walker  walker
}

func newBot(number int, config Config, client *http.Client, started time.Time) *bot {
	return &bot{
		url: strings.TrimSuffix(config.URL, "/"), http: client, started: started,
		client: netcode.NewClient(netcode.Config{Name: fmt.Sprintf("Bot %d", number)}),
		walker: newWalker(uint64(number), config.Cross),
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
	conn, err := transport.Dial(dialing, b.http, b.url, transport.Auto)
	cancel()
	if err != nil {
		return true, err
	}
	link := transport.NewLink(conn)
	defer link.Close()
	b.client.Connect(link, b.now())
	ticker := time.NewTicker(updateEvery)
	defer ticker.Stop()
	for {
		select {
		case data, open := <-link.Stream():
			b.bytes += len(data)
			if b.client.ReceiveStream(data); !open {
				b.client.Disconnect("The connection ended.")
			}
		case datagram := <-link.Datagrams():
			b.bytes += len(datagram)
			if now := b.now(); b.client.ReceiveDatagram(datagram, now) {
				b.snapshot(now)
			}
		case <-ticker.C:
			b.walker.steer(b.client, b.now())
			b.client.Update(b.now())
		case <-ctx.Done():
			return false, ctx.Err()
		}
		if retry, err := b.handleEvents(ctx); err != nil {
			return retry, err
		}
	}
}

func (b *bot) handleEvents(ctx context.Context) (retry bool, err error) {
	for _, event := range b.client.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			b.joined, b.playing = true, true
			if e.Crossed {
				b.crossings++
			}
			b.walker.wander(b.now())
		case netcode.LevelWanted:
			// Only a bot that looks for doorways needs the level.
			if b.walker.cross {
				if err := b.loadLevel(ctx, e.Release); err != nil {
					return true, err
				}
			}
		case netcode.Closed:
			return e.Retry, errors.New(e.Reason)
		}
	}
	return true, nil
}

func (b *bot) loadLevel(ctx context.Context, release string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, b.url+"/releases/"+release, nil)
	if err != nil {
		return err
	}
	response, err := b.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("fetching the world: %s", response.Status)
	}
	encoded, err := io.ReadAll(io.LimitReader(response.Body, maxLevelBytes))
	if err != nil {
		return err
	}
	return b.client.LoadLevel(encoded)
}
