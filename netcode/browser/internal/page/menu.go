package page

import "github.com/wayfare/wayfare/netcode"

func describeParty(party netcode.Party) Object {
	members := make([]any, len(party.Members))
	for i, member := range party.Members {
		members[i] = describePerson(member)
	}
	described := Object{"type": "party", "members": members}
	if party.Inviter.Key != "" {
		described["inviter"] = describePerson(party.Inviter)
	}
	return described
}

func describePerson(p netcode.Person) Object { return Object{"key": p.Key, "name": p.Name} }

func describePurse(purse netcode.Purse) Object {
	keepsakes, resources := []any{}, []any{}
	for name := range purse.Keepsakes.All() {
		keepsakes = append(keepsakes, name)
	}
	for name, count := range purse.Resources.All() {
		resources = append(resources, Object{"name": name, "count": count})
	}
	return Object{"type": "purse", "keepsakes": keepsakes, "resources": resources}
}

func describeVehicles(vehicles []netcode.AwayVehicle) Object {
	away := make([]any, len(vehicles))
	for i, v := range vehicles {
		away[i] = Object{"key": v.Key, "name": v.Label}
	}
	return Object{"type": "vehicles", "away": away}
}

func describeListing(l netcode.Listing) Object {
	destinations := make([]any, len(l.Destinations))
	for i, d := range l.Destinations {
		destinations[i] = Object{"id": d.ID, "title": d.Title, "lock": d.Lock, "here": d.Here}
	}
	return Object{"type": "listing", "rooms": l.Rooms, "page": l.Page, "pages": l.Pages, "refusal": l.Refusal, "destinations": destinations}
}
