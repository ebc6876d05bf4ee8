package room

import (
	"errors"
	"math"
	"slices"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// mover is a player of a room that has moved, whose connection is yet to be taken over.
type mover struct {
	*player
	rider    rider
	unstaged []string
}

func (r *Room) appendPlayer(b []byte, p *player) []byte {
	var handover host.Handover
	if p.viewer != nil {
		handover = p.viewer.Handover
	}
	b = handover.Append(wire.AppendUint(wire.AppendUint(r.appendKey(b, p.traveler), uint64(p.session)), uint64(p.absent)))
	b = appendEach(b, p.unstaged, wire.AppendBytes[string])
	b = appendEach(b, p.holds, func(b []byte, h hold) []byte { return wire.AppendBytes(wire.AppendBytes(b, h.owner), h.text) })
	var arrival string
	if p.origin.arrival != nil {
		arrival = p.origin.arrival.ID
	}
	b = wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, p.origin.room), p.origin.doorway), arrival)
	return appendEach(b, r.unobeyed(p), appendCommand)
}

func (r *Room) readPlayer(in *wire.Reader) mover {
	m := mover{player: r.playerOf(r.readKey(in))}
	if m.player == nil {
		in.Fail(errors.New("it has a player whom the checkpoint lacks"))
		return m
	}
	m.rider.session, m.absent = SessionID(in.Uint()), int(in.UintUpTo(math.MaxInt))
	m.rider.handover.Read(in)
	m.unstaged = readEach(in, (*wire.Reader).Text)
	for range in.UintUpTo(maxHolds + 1) { // And the party's.
		m.setHold(in.Text(), in.Text())
	}
	m.origin = origin{journal.RoomID(in.Text()), in.Text(), r.site.Blueprint.Level.Doorway(in.Text())}
	for _, command := range readEach(in, readCommand) {
		r.orders = append(r.orders, order{command, m.player})
	}
	return m
}

func (r *Room) reseat(m mover) {
	if m.rider.session != 0 {
		r.attach(m.player, m.rider.session, m.rider.handover)
	}
	m.player.unstaged = m.unstaged
}

// unobeyed returns the commands that the next owner is to obey for a player. Those that
// were still with the connection become orders, lest the room carry on here without them.
func (r *Room) unobeyed(p *player) (commands []host.Command) {
	for p.viewer != nil && p.viewer.Open() {
		command, ok := p.viewer.NextCommand()
		if !ok {
			break
		}
		r.orders = append(r.orders, order{command, p})
	}
	// A member's following is asked for again by their party.
	if p.journey != nil && !p.heldBy(partyOwner) && slices.Contains(r.departures, p.journey) {
		commands = append(commands, host.Command{Verb: host.ChooseWorld, Subject: r.site.Neighbour(p.journey.to[0]).World()})
	}
	for _, o := range r.orders {
		if o.player == p {
			commands = append(commands, o.Command)
		}
	}
	return commands
}

func appendCommand(b []byte, c host.Command) []byte {
	b = wire.AppendBytes(wire.AppendBytes(append(b, byte(c.Verb)), c.Subject), c.Object)
	return wire.AppendFloat(wire.AppendFloat(b, c.At[0]), c.At[1])
}

func readCommand(in *wire.Reader) host.Command {
	return host.Command{Verb: host.Verb(in.Byte()), Subject: in.Text(), Object: in.Text(), At: [2]float32{in.Float(), in.Float()}}
}
