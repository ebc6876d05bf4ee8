package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
)

// order is a command, with the player who gave it.
type order struct {
	host.Command
	player *player
}

// Order gives a command for a traveler who has no connection, as a script's have not.
// It is obeyed on the next tick.
func (r *Room) Order(traveler ecs.Entity, command host.Command) {
	r.orders = append(r.orders, order{command, r.playerOf(traveler)})
}

// obeyCommands acts on the commands that came with this tick's inputs.
func (r *Room) obeyCommands() {
	for _, o := range r.orders {
		if r.state.World.Alive(o.player.traveler) { // A script's guest may have been sent back since.
			r.obey(o.player, o.Command)
		}
	}
	clear(r.orders)
	r.orders = r.orders[:0]
}

func (r *Room) obey(p *player, command host.Command) {
	if !p.mayCommand(command) {
		r.notify("You cannot do that while you wait.", p.traveler)
		return
	}
	switch command.Verb {
	case host.Invite, host.Accept, host.Decline, host.LeaveParty:
		r.obeyParty(p, command)
	case host.ListWorlds, host.ListRooms, host.OpenMap, host.CloseMap, host.ChooseWorld:
		r.obeyMap(p, command)
	case host.Visit:
		r.visit(p, journal.RoomID(command.Subject))
	case host.Drop:
		r.Drop(p.traveler, command.Subject)
	case host.HandOver:
		r.HandOver(p.traveler, command.Subject, command.Object)
	case host.ReportFailed, host.ReportStaged:
		p.noteStaging(command.Subject, command.Verb == host.ReportFailed)
	case host.Cast:
		r.cast(p, command.Subject, command.At[0], command.At[1])
	case host.CallHome:
		r.callHome(p, command.Subject)
	case host.Chat:
		r.chat(p, command.Subject)
	case host.Say:
		r.said(p.traveler, command.Subject, command.Object)
	case host.Choose:
		if r.display.offers(p, command.Subject) {
			r.pressed(p.traveler, command.Subject)
		}
	default:
	}
}
