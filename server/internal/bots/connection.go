package bots

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/dialer"
)

// redialPause keeps a bot that is turned away at once from spinning.
const redialPause = 100 * time.Millisecond

var errSilent = errors.New("the server went silent")

// search is a bot's search for its next connection. The zero value is none.
type search struct {
	results <-chan dialer.Result
	stop    func()
}

func (b *bot) startSearch(ctx context.Context) {
	if b.search.results == nil {
		b.search.results, b.search.stop = b.dialer.Search(ctx, b.config.Transport)
	}
}

func (b *bot) stopSearch() {
	if b.search.results != nil {
		b.search.stop()
		b.search = search{}
	}
}

// ending is why a connection is over, and the one that takes its place, if that is open already.
type ending struct {
	cause error
	retry bool
	next  *dialer.Line
}

func (b *bot) run(ctx context.Context) {
	defer b.stopSearch()
	for line := b.await(ctx); line != nil; {
		end := b.playOn(ctx, line)
		if b.fail(ctx, end.cause); !end.retry {
			return
		}
		if line = end.next; line == nil {
			time.Sleep(redialPause)
			line = b.await(ctx)
		}
	}
}

// fail counts an error, unless it is only the end of the run.
func (b *bot) fail(ctx context.Context, err error) {
	if deadline, _ := ctx.Deadline(); ctx.Err() == nil && time.Now().Before(deadline) {
		b.playing, b.lastError = false, err.Error()
		b.errors++
	}
}

// await returns the next connection, or nil if there will be none.
func (b *bot) await(ctx context.Context) *dialer.Line {
	for b.startSearch(ctx); ; {
		select {
		case result := <-b.search.results:
			if result.Err != nil {
				b.fail(ctx, result.Err)
			}
			if result.Final {
				return result.Line
			}
		case <-ctx.Done():
			return nil
		}
	}
}

func (b *bot) playOn(ctx context.Context, line *dialer.Line) ending {
	b.stopSearch()
	b.dialer.Use(line)
	link := transport.NewLink(line.Conn)
	bad := newBadLink(link, line.Kind(), b.config.Link, b.walker.random.Uint64(), b.now)
	defer func() {
		link.Close()
		b.packets, b.sendErrors = b.packets+bad.sent, b.sendErrors+link.SendErrors()
	}()
	b.kind, b.connections, b.stillness.moving = line.Kind(), b.connections+1, false
	b.client.Join(bad, line.Ticket, b.now())
	return b.play(ctx, line.Node, link, bad)
}

func (b *bot) play(ctx context.Context, node string, link *transport.Link, bad *badLink) ending {
	connected, disconnect := context.WithCancel(ctx)
	defer disconnect()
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
				return ending{cause: err, retry: true}
			}
		case <-frames.C:
			b.frame(b.now())
			b.watchSilence(ctx, node)
		case result := <-b.search.results:
			if result.Final {
				return ending{cause: cmp.Or(result.Err, errSilent), retry: result.Line != nil, next: result.Line}
			}
		case <-due.C:
		case <-ctx.Done():
			return ending{cause: ctx.Err()}
		}
		due.Reset(bad.deliver(b.client.ReceiveStream, b.receiveDatagram))
		// The reason for the end may still be on its way.
		if _, more := bad.streamIn.Next(); stream == nil && !more {
			b.client.Disconnect("The connection ended.")
		}
		if retry, err := b.handleEvents(connected, node); err != nil {
			return ending{cause: err, retry: retry}
		}
	}
}

// watchSilence looks for another connection for as long as this one says nothing. The delay that was asked for is no silence.
func (b *bot) watchSilence(ctx context.Context, node string) {
	switch {
	case b.client.Silence() < dialer.Patience+2*(b.config.Link.Delay+b.config.Link.Jitter):
		b.stopSearch()
	case b.search.results == nil:
		b.region.Doubt(node)
		b.startSearch(ctx)
	}
}
