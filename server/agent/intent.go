package agent

// MaxSeconds is the longest that an intent lasts.
const MaxSeconds = 2

// Verb says what an [Intent] is for.
type Verb string

// These last for the intent's Seconds, and each replaces the one before. When one
// runs out, a vehicle brakes to a stop and a walker stands still.
const (
	Follow Verb = "follow" // Drive or walk along Route, in a Style.
	GoTo   Verb = "goto"   // Drive or walk straight to At, in a Style.
	Steer  Verb = "steer"  // Hold Forward, Right and Handbrake.
)

// These happen once. Only Stop ends a lasting intent, and none prolongs it.
const (
	Stop     Verb = "stop"     // Brake to a stop.
	Interact Verb = "interact" // Do what [Observation.Prompt] says.
	Jump     Verb = "jump"     // Jump, or jump out of a seat.
	Turn     Verb = "turn"     // Face Yaw, on foot.
	Use      Verb = "use"      // Use Skill on the ground at At.
	Visit    Verb = "visit"    // Travel to the spawn of Room. A driver takes the vehicle.
)

// Style is a way of driving.
type Style string

// The styles.
const (
	Careful Style = "careful" // Up to 5 m/s, and gently round bends and over bumps.
	Fast    Style = "fast"    // Up to 9 m/s.
)

// Intent is something that an agent wants done. It gives only the fields that its verb names.
type Intent struct {
	Do Verb `json:"do"`
	// Seconds is at most [MaxSeconds], which 0 stands for.
	Seconds float32 `json:"seconds,omitzero"`

	Route string `json:"route,omitzero"`
	Style Style  `json:"style,omitzero"` // Careful if empty.
	At    *Point `json:"at,omitzero"`

	// Forward and Right run from -1 to 1. For a driver they are the throttle and the
	// steering, and for a walker they are relative to the way they face.
	Forward   float32 `json:"forward,omitzero"`
	Right     float32 `json:"right,omitzero"`
	Handbrake bool    `json:"handbrake,omitzero"`
	Yaw       float32 `json:"yaw,omitzero"`

	Skill string `json:"skill,omitzero"`
	Room  string `json:"room,omitzero"` // Like "court:2".
}

// Point is a place on the ground.
type Point struct {
	X float32 `json:"x"`
	Z float32 `json:"z"`
}

// Vector is a position or a velocity.
type Vector struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
	Z float32 `json:"z"`
}
