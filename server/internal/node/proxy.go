package node

import (
	"bytes"
	"context"
	"encoding/gob"
	"slices"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// relayAfter is how long without a renewal a node starts to save through its peers. If it alone has lost
// the journal, its rooms are about to be taken over, and would go back to an autosave from before that.
const relayAfter = 2*journal.RenewEvery + 200*time.Millisecond

type relayedSave struct {
	Fence      journal.Fence
	Checkpoint *journal.Checkpoint
}

func (n *Node) saveThroughPeers() {
	if n.sinceRenewal() < relayAfter {
		return
	}
	proxies := slices.DeleteFunc(slices.Clone(n.roster.Load().peers), func(p *peer) bool { return !p.hasJournal.Load() || !n.reaches(p) })
	if len(proxies) == 0 {
		return
	}
	for i, r := range *n.audience.Load() {
		if r.gauge().Seats > 0 && r.tenure.relaying.CompareAndSwap(false, true) {
			n.workers.Go(func() {
				defer r.tenure.relaying.Store(false)
				r.saveThrough(proxies[i%len(proxies)])
			})
		}
	}
}

func (r *runner) saveThrough(proxy *peer) {
	ctx, cancel := context.WithTimeout(r.node.life, beatTimeout)
	defer cancel()
	var save relayedSave
	err := r.ask(ctx, func(running *room.Room, done func(error)) {
		save = relayedSave{journal.Fence{Room: r.site.ID, Epoch: r.tenure.epoch.Load()}, running.Checkpoint()}
		done(nil)
	})
	var encoded bytes.Buffer
	if err != nil || gob.NewEncoder(&encoded).Encode(save) != nil {
		return
	}
	_, err = r.node.mesh.Call(ctx, proxy.number(), mesh.Message{Topic: topicSave, Label: string(r.site.ID), Body: encoded.Bytes()})
	if err != nil {
		r.node.Log.Warn("the room could not be saved through another node", "room", r.site.ID, "other", proxy.Name, "error", err)
	}
}

func (n *Node) saveForPeer(ctx context.Context, encoded []byte) error {
	save := relayedSave{Checkpoint: new(journal.Checkpoint)}
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&save); err != nil {
		return err
	}
	return n.Journal.Save(ctx, save.Fence, *save.Checkpoint)
}
