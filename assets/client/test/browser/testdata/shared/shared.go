// Package shared is what the test's game declares.
package shared

import "github.com/wayfare/wayfare/ecs/rules"

type Meter struct {
	Presses int
	Lean    float32
}

type Tally struct{ Rings int }

type Chat struct {
	Numbers []int `max:"4"`
}

var (
	Rules   = rules.New()
	Meters  = rules.Declare[Meter](Rules, "meter", rules.Public)
	Tallies = rules.DeclareRoom[Tally](Rules, "tally", rules.Public)
	Chats   = rules.NewMessage[Chat](Rules, "chat")
	Pump    = Rules.Button("pump", "Space")
	Lean    = Rules.Axis("lean", "KeyZ", "KeyX")
)
