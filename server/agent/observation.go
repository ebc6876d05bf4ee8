package agent

// ObserveEvery is how many of a room's ticks lie between observations: 200 ms.
const ObserveEvery = 12

// Observation is what an agent knows on one tick of its room.
type Observation struct {
	Tick uint64 `json:"tick"` // A multiple of [ObserveEvery]. Each room counts its own.
	Room string `json:"room"` // Like "court:1".
	// Self is the agent's traveler, and Vehicle the one that it sits in, if any.
	Self    Thing  `json:"self"`
	Vehicle *Thing `json:"vehicle,omitzero"`
	// Prompt is what [Interact] would do: "take", "drive", "ride", "blocked", "stand",
	// "enter", "travel", "right", "open", "close", "use", or empty for nothing.
	// Target is the name of what it would do that to.
	Prompt    string            `json:"prompt,omitzero"`
	Target    string            `json:"target,omitzero"`
	Resources map[string]uint32 `json:"resources,omitzero"`

	// Intents is how many of the agent's intents had been taken by then.
	Intents uint64 `json:"intents"`
	// Braking is why it is going slower than it was asked to, or standing, if it is.
	Braking Reason `json:"braking,omitzero"`
	// Progress is along the route that it last followed in this room, if any.
	Progress *Progress `json:"progress,omitzero"`

	// Near has the nearest 16 travelers and loose things within 40 m, and then the
	// nearest 16 doorways and fixed objects. Each part starts with its nearest.
	Near   []Thing `json:"near"`
	Ground *Ground `json:"ground,omitzero"` // Nil if the world has no terrain.

	// Events are all since the last observation that was read, oldest first.
	Events []Event `json:"events,omitzero"`
	Missed Missed  `json:"missed,omitzero"`
}

// Thing is a traveler, an object or a doorway.
type Thing struct {
	Key string `json:"key"`
	// Kind is "traveler", "vehicle", "item", "cargo", "platform", "scenery" or "doorway".
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Position is of an object's centre, a traveler's feet or a doorway's threshold.
	Position Vector  `json:"position"`
	Velocity Vector  `json:"velocity"`
	Yaw      float32 `json:"yaw"`
	Size     Vector  `json:"size,omitzero"`     // Of the box round an object.
	Distance float32 `json:"distance,omitzero"` // From the agent to that box, or else to the position.
	// In is the key of the vehicle that a traveler sits in, or of whoever holds an item.
	In   string `json:"in,omitzero"`
	Seat int    `json:"seat,omitzero"` // From 1, which drives.
}

// Progress says how far along a route an agent is.
type Progress struct {
	Route    string  `json:"route"`
	Distance float32 `json:"distance"`
	Length   float32 `json:"length"`
	Offset   float32 `json:"offset"` // To the right of the route.
	// Finished holds until the agent has been told to [Stop], or follows another route.
	Finished bool `json:"finished"`
}

// Ground is the terrain as it is now.
type Ground struct {
	Edits uint64 `json:"edits"` // How often it has changed.
	// Ahead has its heights underfoot and then every 2 m straight ahead, for 20 m or to its edge.
	Ahead []float32 `json:"ahead"`
}

// Missed counts what an agent did not read in time. Only the newest observation
// waits for it, with the last 256 events.
type Missed struct {
	Observations uint64 `json:"observations,omitzero"`
	Events       uint64 `json:"events,omitzero"`
}
