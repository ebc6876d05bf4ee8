// Package shared is what both the server and the page run.
package shared

import "github.com/wayfare/wayfare/ecs/rules"

// Boost is a player's tank. The zero Boost is full.
type Boost struct {
	Used    float32 // From 0 to 1.
	Burning bool
}

// Job is the parcel that a player is carrying.
type Job struct {
	Ticks uint32 // Since it was loaded; 0 without one.
}

// Score is a player's best time.
type Score struct {
	Name    string  `json:"name" max:"128"`
	Seconds float32 `json:"seconds"`
}

// Board is the best times, the fastest first.
type Board struct {
	Best []Score `max:"5"`
}

// The game's declarations.
var (
	Rules       = rules.New()
	Boosts      = rules.Declare[Boost](Rules, "boost", rules.Saved|rules.Public|rules.Predicted)
	Jobs        = rules.Declare[Job](Rules, "job", rules.Saved|rules.Public)
	Boards      = rules.NewMessage[Board](Rules, "board")
	BoostButton = Rules.Button("boost", "KeyB")
)

const burnSeconds, refillSeconds = 3, 6

func init() { Rules.System("boost", boost) }

// boost is predicted, so a van answers the key at once, however far away the server is.
func boost(s *rules.Step) {
	for _, player := range s.Players() {
		tank, van, held := Boosts.Get(s, player), s.Driving(player), BoostButton.Held(s, player)
		tank.Burning = held && !van.IsZero() && tank.Used < 1
		if tank.Burning {
			tank.Used = min(1, tank.Used+rules.TickSeconds/burnSeconds)
			s.ScaleSpeed(van, 2)
			s.ScaleAcceleration(van, 3)
		} else if !held {
			tank.Used = max(0, tank.Used-rules.TickSeconds/refillSeconds)
		}
		Boosts.Set(s, player, tank)
	}
}
