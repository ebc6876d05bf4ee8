// Package physics simulates rigid bodies, joints, wheeled vehicles and walking characters at a fixed 60 ticks a second.
//
// Units are metres, kilograms, seconds and radians, and +Y is up. The same calls in the same order give the same bits on
// amd64, arm64 and wasm. Once a [World] has grown to hold its bodies and contacts, neither stepping nor querying it
// allocates.
//
// A World is not safe for concurrent use, not even by queries alone. A [Terrain] is immutable and may be shared.
//
// Misuse panics with a message that names the cause: a null or stale handle, a number that is not finite, or a size or
// mass that is not positive.
package physics
