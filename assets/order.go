package assets

import (
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/physics"
)

// Order is something that a traveler asks for from the menu.
type Order struct {
	Traveler string
	Action   string // "drop", "handOver", "callHome", "visit" or "cast"
	// Subject is an item as a trace line names it, a vehicle's or a skill's id, or a room like "court:2".
	Subject string
	To      string       // the traveler to whom an item is handed
	At      physics.Vec3 // where a skill is cast
}

type ordersFile struct {
	Drop     map[string]traceName    `json:"drop" count:"0 1024"`
	HandOver map[string]handOverFile `json:"handOver" count:"0 1024"`
	CallHome map[string]thingID      `json:"callHome" count:"0 1024"`
	Visit    map[string]traceName    `json:"visit" count:"0 1024"`
	Cast     map[string]castFile     `json:"cast" count:"0 1024"`
}

type castFile struct {
	Skill    thingID       `json:"skill" required:"true"`
	Position [3]coordinate `json:"position" required:"true"`
}

type handOverFile struct {
	schema.Node
	Item traceName    `json:"item" required:"true"`
	To   travelerName `json:"to" required:"true"`
}

func (f *ordersFile) compileOrders(step schema.Node, names *cast) (orders []Order) {
	for name, item := range byTraveler(names, step, "drop", f.Drop) {
		orders = append(orders, Order{Traveler: name, Action: "drop", Subject: string(item)})
	}
	for name, gift := range byTraveler(names, step, "handOver", f.HandOver) {
		to := string(gift.To)
		if to != "" && !names.unnamed && !slices.Contains(names.travelers, to) {
			gift.At("to").Reportf("there is no traveler %s%s", schema.Quote(to), schema.Alternatives(to, names.travelers))
		}
		orders = append(orders, Order{Traveler: name, Action: "handOver", Subject: string(gift.Item), To: to})
	}
	for name, vehicle := range byTraveler(names, step, "callHome", f.CallHome) {
		orders = append(orders, Order{Traveler: name, Action: "callHome", Subject: string(vehicle)})
	}
	for name, use := range byTraveler(names, step, "cast", f.Cast) {
		orders = append(orders, Order{Traveler: name, Action: "cast", Subject: string(use.Skill), At: vec3(use.Position)})
	}
	for name, room := range byTraveler(names, step, "visit", f.Visit) {
		if room != "" {
			names.checkRoom(step.At("visit").At(name), string(room))
		}
		orders = append(orders, Order{Traveler: name, Action: "visit", Subject: string(room)})
	}
	return orders
}
