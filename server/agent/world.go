package agent

// World is what there is to do in an agent's room.
type World struct {
	Room   string  `json:"room"`
	Name   string  `json:"name"`
	Routes []Route `json:"routes"`
	Skills []Skill `json:"skills"`
}

// Route is a way that an agent can [Follow].
type Route struct {
	ID     string  `json:"id"`
	Label  string  `json:"label"`
	Length float32 `json:"length"`
	Width  float32 `json:"width"`
	Points []Point `json:"points"`
}

// Skill is something that an agent can [Use].
type Skill struct {
	ID       string  `json:"id"`
	Label    string  `json:"label"`
	Range    float32 `json:"range"`
	Cooldown float32 `json:"cooldown"`
	Radius   float32 `json:"radius"`
}
