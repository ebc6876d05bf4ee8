package page_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

func TestTheMenusEventsHaveThePagesShapes(t *testing.T) {
	ada := netcode.Person{Key: "a", Name: "Ada"}
	listing := netcode.Listing{Rooms: true, Page: 2, Pages: 3, Refusal: "No.", Destinations: []netcode.Destination{{ID: "w", Title: "W", Lock: "L", Here: true}}}
	for want, event := range map[string]netcode.Event{
		`{"type":"held","text":"Wait."}`:                                   netcode.Held{Text: "Wait."},
		`{"type":"party","members":[{"key":"a","name":"Ada"}]}`:            netcode.Party{Members: []netcode.Person{ada}},
		`{"type":"party","members":[],"inviter":{"key":"a","name":"Ada"}}`: netcode.Party{Inviter: ada},
		`{"type":"listing","rooms":true,"page":2,"pages":3,"refusal":"No.",
		  "destinations":[{"id":"w","title":"W","lock":"L","here":true}]}`: listing,
		`{"type":"purse","keepsakes":["Seal"],"resources":[{"name":"oil","count":2}]}`: netcode.Purse{Keepsakes: "Seal\n", Resources: "2 oil\n"},
	} {
		got := page.Event(event)
		requireCrossable(t, got)
		encoded, err := json.Marshal(got)
		if diff := cmp.Diff(parse(t, []byte(want)), parse(t, encoded)); err != nil || diff != "" {
			t.Error(diff, err)
		}
	}
}

// lastSent is a link that keeps the last frame.
type lastSent struct{ frame string }

func (l *lastSent) SendStream(data []byte) { l.frame = string(data) }
func (*lastSent) SendDatagram([]byte)      {}

func enteredClient() (*netcode.Client, *lastSent) {
	client, link := netcode.NewClient(netcode.Config{}), &lastSent{}
	client.Connect(link, 0)
	client.ReceiveStream(protocol.Frame(protocol.Enter{Room: "r"}))
	return client, link
}

func TestEachRequestIsItsCommand(t *testing.T) {
	client, link := enteredClient()
	for request, want := range map[string]protocol.Command{
		"visit\x00r":         {Verb: protocol.Visit, Subject: "r"},
		"listRooms\x007":     {Verb: protocol.ListRooms, Subject: "7"},
		"listWorlds\x000":    {Verb: protocol.ListWorlds, Subject: "0"},
		"openMap":            {Verb: protocol.OpenMap},
		"closeMap":           {Verb: protocol.CloseMap},
		"chooseWorld\x00w":   {Verb: protocol.ChooseWorld, Subject: "w"},
		"invite\x00a":        {Verb: protocol.Invite, Subject: "a"},
		"accept\x00a":        {Verb: protocol.Accept, Subject: "a"},
		"decline":            {Verb: protocol.Decline},
		"leaveParty":         {Verb: protocol.LeaveParty},
		"drop\x00i":          {Verb: protocol.Drop, Subject: "i"},
		"handOver\x00i\x00a": {Verb: protocol.HandOver, Subject: "i", Object: "a"},
		"callHome\x00v":      {Verb: protocol.CallHome, Subject: "v"},
	} {
		if answer := page.Request(client, request); answer != nil || link.frame != string(protocol.Frame(want)) {
			t.Errorf("%q sent %q, and was answered %v", request, link.frame, answer)
		}
	}
	for request, want := range map[string]string{"listVehicles": "vehicles", "fly": "failed"} {
		if answer := page.Request(client, request); answer["type"] != want {
			t.Errorf("%q was answered %v", request, answer)
		}
	}
}

func TestARequestThatNoFrameHoldsIsRefusedWithANotice(t *testing.T) {
	client, link := enteredClient()
	client.Events()
	link.frame = ""
	page.Request(client, "chat\x00"+strings.Repeat("a", protocol.MaxCommandText+1))
	if diff := cmp.Diff([]netcode.Event{netcode.Notice{Text: "That was not sent: it is too long."}}, client.Events()); diff != "" || link.frame != "" {
		t.Errorf("it sent %d bytes\n%s", len(link.frame), diff)
	}
}

// FuzzRequest holds that nothing a page asks for makes a frame for which the server would hang up.
func FuzzRequest(f *testing.F) {
	long, half := strings.Repeat("é", protocol.MaxClientFrame), strings.Repeat("a", protocol.MaxCommandText/2)
	for _, request := range []string{"listRooms\x00-1", "handOver\x00i\x00a", "chat\x00\xff\x00", "chat\x00" + long, "choose\x00" + long, "visit\x00" + long, "listVehicles", "", "handOver\x00" + half + "\x00" + half} {
		f.Add(request)
	}
	f.Fuzz(func(t *testing.T, request string) {
		client, link := enteredClient()
		requireCrossable(t, page.Request(client, request))
		if message, rest, err := protocol.NextMessage([]byte(link.frame), protocol.MaxClientFrame); message == nil || len(rest) > 0 {
			t.Errorf("%.99q sent %.99q: %v", request, link.frame, err)
		}
	})
}
