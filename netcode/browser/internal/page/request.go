package page

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/netcode"
)

// Request does what the menu asks. It takes the parts of a Request, which
// assets/client/src/core/menu.ts declares, with a zero byte between them. If the
// client has the answer already, it is returned as an event.
func Request(client *netcode.Client, request string) Object {
	verb, arguments, _ := strings.Cut(request, "\x00")
	subject, object, _ := strings.Cut(arguments, "\x00")
	page, _ := strconv.Atoi(subject)
	switch verb {
	case "visit":
		client.Visit(subject)
	case "listRooms":
		client.ListRooms(page)
	case "listWorlds":
		client.ListWorlds(page)
	case "openMap":
		client.OpenMap()
	case "closeMap":
		client.CloseMap()
	case "chooseWorld":
		client.ChooseWorld(subject)
	case "invite":
		client.Invite(subject)
	case "accept":
		client.Accept(subject)
	case "decline":
		client.Decline()
	case "leaveParty":
		client.LeaveParty()
	case "drop":
		client.Drop(subject)
	case "handOver":
		client.HandOver(subject, object)
	case "callHome":
		client.CallHome(subject)
	case "choose":
		client.Choose(arguments)
	case "chat":
		client.Chat(arguments)
	case "listVehicles":
		return describeVehicles(client.AwayVehicles())
	default:
		return Object{"type": "failed", "reason": fmt.Sprintf("The menu asked for %q, which the client cannot do.", verb)}
	}
	return nil
}
