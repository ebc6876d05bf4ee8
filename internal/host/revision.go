package host

import "github.com/wayfare/wayfare/internal/protocol"

// SetRelease says that the room now runs another release, to which a patch may lead from the last. Call it after
// [Broadcaster.SetGround]. Clients hear of it at once, and those who are far behind with a later heartbeat.
func (b *Broadcaster) SetRelease(release string, patch []byte) {
	news := protocol.Revised{World: protocol.World{Version: b.world.Version + 1, Release: release}}
	if len(patch) <= protocol.MaxPatch {
		news.From, news.Patch = b.world.Release, patch
	}
	b.world = news.World
	data := protocol.Frame(news)
	for _, v := range b.viewers {
		if v.Open() && v.keepingUp() {
			v.session.queue(frame{hop: v.hop, data: data})
			b.tellGround(v)
		}
	}
}

// redescribe owes each client the new descriptions of the things that it has been told of.
func (b *Broadcaster) redescribe() {
	l := &b.ledger
	for _, serial := range b.state.TakeRedefined() {
		i, known := l.find(serial)
		if !known || !b.state.World.Alive(l.things[i].entity) {
			continue
		}
		l.things[i].description, b.roster = b.state.AppendDescription(nil, l.things[i].entity), sharedRoster{}
		for _, v := range b.viewers {
			if i < len(v.sent) {
				v.redefined = append(v.redefined, serial)
			}
		}
	}
}

// tellRedefined sends about a roster's worth of those, in one write.
func (b *Broadcaster) tellRedefined(v *Viewer) {
	if len(v.redefined) == 0 || !v.keepingUp() {
		return
	}
	var frames []byte
	for ; len(v.redefined) > 0 && len(frames) < maxRosterBytes; v.redefined = v.redefined[1:] {
		if i, known := b.ledger.find(v.redefined[0]); known && !b.ledger.things[i].entity.IsZero() {
			frames = append(frames, protocol.Frame(protocol.Redefined{Serial: v.redefined[0], Record: b.ledger.things[i].description})...)
		}
	}
	if frames != nil {
		v.session.queue(frame{hop: v.hop, data: frames})
	}
}
