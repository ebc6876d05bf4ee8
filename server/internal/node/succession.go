package node

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

// preparationLasts is how long groundwork is kept for a room that does not come.
const preparationLasts = prepareTimeout + settleTimeout + pausedTimeout

// inheritance is what a room that moves brings along.
type inheritance struct {
	from       journal.Fence
	site       *atlas.Pinned
	groundwork *room.Groundwork
	paused     time.Time
	parting    []byte
	outcome    chan error
}

// report tells the source how the room's start went, unless it has been told, and returns err.
func (i *inheritance) report(err error) error {
	if i != nil {
		select {
		case i.outcome <- err:
		default:
		}
	}
	return err
}

// preparations are the inheritances that await their parting, by the fence that they will succeed.
type preparations struct{ sync.Map }

// hearMove is the successor's side of a move.
func (n *Node) hearMove(ctx context.Context, request []byte) ([]byte, error) {
	o, err := decodeOffer(request)
	switch {
	case err != nil:
		return nil, err
	case n.care.saveBy.Load() != nil:
		return nil, ErrStopping
	case o.step == prepare:
		return nil, n.prepareAside(ctx, o)
	default:
		return nil, n.adopt(ctx, o)
	}
}

// prepareAside returns once the source has gone, even if the groundwork never ends: the node's stop waits for it.
func (n *Node) prepareAside(ctx context.Context, o offer) error {
	outcome := make(chan error, 1)
	go func() { outcome <- contain(offTheTick, func() error { return n.prepareFor(ctx, o) }) }()
	select {
	case err := <-outcome:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (n *Node) prepareFor(ctx context.Context, o offer) (err error) {
	site := n.Atlas.Site(o.from.Room)
	if site == nil {
		return ErrNoSuchRoom
	}
	heir := &inheritance{from: o.from, outcome: make(chan error, 1)}
	if heir.site, err = site.PinTo(ctx, o.release); err != nil {
		return err
	}
	records, err := n.Journal.Records(ctx, site.ID)
	if err != nil {
		return err
	}
	if heir.groundwork, err = room.Prepare(heir.site, o.body, records, n); err != nil {
		return err
	}
	n.care.preparations.Store(o.from, heir)
	time.AfterFunc(preparationLasts, func() { n.care.preparations.CompareAndDelete(o.from, heir) })
	return nil
}

func (n *Node) adopt(ctx context.Context, o offer) error {
	prepared, _ := n.care.preparations.LoadAndDelete(o.from)
	heir, ok := prepared.(*inheritance)
	if !ok {
		return errors.New("this node is not prepared for the room")
	}
	heir.paused, heir.parting = time.Now().Add(-o.paused), o.body
	if _, err := n.inherit(o.from.Room, func(r *runner) { r.heir = heir }); err != nil {
		return err
	}
	select {
	case err := <-heir.outcome:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// succeed takes the epoch after the source's. If it cannot, whoever asks is to look for the room again.
func (r *runner) succeed() (*atlas.Pinned, journal.Claim, error) {
	ctx, cancel := context.WithTimeout(r.halted, pausedTimeout)
	defer cancel()
	claim, err := r.node.Journal.Succeed(ctx, r.heir.from, r.node.id)
	if err != nil {
		_ = r.heir.report(err)
		return nil, claim, errLost
	}
	r.fence.Store(&claim.Fence)
	r.hold(claim.Fence)
	return r.heir.site, claim, nil
}
