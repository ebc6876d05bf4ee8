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
//
// # Sleep
//
// Dynamic bodies that touch, stand on each other's wheels or are joined form an island, which sleeps and wakes as a
// whole. A sleeper is left out of the tick, and is still seen by queries and movers. Every half second an island falls
// asleep if each of its bodies has moved under 0.1 mm, or has friction bearing on it and has moved under 5 mm at each
// of the last six looks. It wakes when one of its bodies or joints is changed, when what it rests on moves or goes, and
// before an awake body touches it. There is no air drag, so give round bodies some rolling resistance, or they never
// sleep.
//
// # Continuous collision
//
// It is always on. Contacts are found for the whole of a tick's motion before anything moves. That cannot foresee a
// blow within the tick, so a last check follows each body that was fast, struck or crushed. The centre of each convex
// part stays out of static and kinematic bodies, and of dynamic ones that are no lighter, and the long axis of a fast
// box or capsule stays out of static ones. A body that fails is taken back along its path, and its speed is halved if
// it gets nowhere in the next tick either. Static bodies have the last word, so a press never takes a crate through a
// floor.
//
// # Determinism and saving
//
// Code that feeds a world must wrap every product that meets a sum as float32(a*b), or Go may fuse the two, and must
// use [SinCos] and [Atan2]. The methods of [Vec3], [Quat] and [Pose] take that care.
//
// To store a world, store its states. To restore it, add the bodies, terrain, vehicles and joints first, and call
// [World.SetBody] last, so that sleepers stay asleep. Touching bodies then continue closely but not identically,
// because only an [Image] has the impulses that contacts and joints remember. Carts on their wheels, and their riders,
// continue identically, but may fall asleep at another tick.
//
// # Limits
//
// Sizes run from 0.1 mm to 1,000 km, or [MaxDynamicSize], and are tested from 2 cm. Masses run from 1 mg to 10¹² kg.
// Absurd mixtures may thrash, but stay finite. Positions are float32, in steps of 0.12 mm at 2 km, the farthest tested.
// Two bodies touch in at most 4 directions of 4 points each. Terrain cells are from 0.01 to 1,000 m.
//
// An empty world takes under 32 KiB, and one with a cart, 8 crates and 8 movers under 256 KiB. Each moving body
// reserves room for 10 neighbours and 3 contact patches. A tick allocates when a world first needs more than that on
// average, or a body is first near over 32 triangles or parts, has a face of over 16 corners, or touches terrain at
// over 256 points. A hull costs more with every corner and a mesh with every triangle, so collide with coarser ones
// than you draw.
//
// # Known artefacts
//
//   - A heavy body sinks into a light one, as contacts are springs that are stiff in proportion to the lighter. Keep
//     stacked masses within 50 to 1.
//   - A heap that crashes springs back with up to 2% of its energy, which its overlaps have held.
//   - A chain of joints stretches by centimetres under a blow, as joints are solved in turn. Keep chains short and
//     their masses alike, and use a compound for a rigid thing.
//   - A bounce happens as a tick ends, so it can be a tick late, and up to 3% low. Impacts under 0.5 m/s do not bounce.
//     A heavy body bounces less off a light one that is held.
//   - A descending platform passes through a crate on the floor, as nothing stops a kinematic body. Leave it room.
//   - A tumbling box does not wobble: there is no gyroscopic torque. One that slides and spins stops too soon, as the
//     two frictions have separate limits.
//   - A small ball skids where rolling would exceed [MaxSpin]. A ball loses speed at each crease of a curved mesh, and
//     feels no step under 5 mm, which is what lets it cross joins.
//   - A long body that is placed through a mesh stays there. Check the place with [World.Overlap] first. In a compound
//     or a mesh, the way out of one piece may lead into another.
//   - A body that crosses a thin sensor between two ticks is not sensed. Cast a ray along its motion, with
//     [Filter.Sensors].
//   - A cart may overturn when a steep mound rises under it at speed. Raise the ground by 2 m or less, over a radius of
//     6 m or more.
//   - A wheel is a ray, so it jumps onto a kerb. Use a ramp.
//   - A parked cart slips on a platform that gathers speed at over a quarter of its grip. Start the platform more
//     gently.
//   - A raft with a lopsided load veers while it gathers speed, as its push is at its own middle.
//   - A mover's feet hover on a slope and dip on an edge. Draw them at Position + Foothold.
//   - A mover goes at most 32 radii in a tick, so keep its radius over a two-thousandth of its speed.
//
// # How it works
//
// A tick wakes what is about to be touched, finds contacts once, and runs four substeps: solve soft contacts, move,
// relax. Then come bounces, the last check and the movers. Contacts and wheels are coloured into batches in which no
// body moves twice, and solved eight at a time. Runs of 128 or more bodies that nothing ties to the rest go through all
// the substeps together, which keeps them in the cache. A contact's points are solved two at a time, so a box that
// lands flat stops dead. Each tick starts from the last one's impulses, but only as far as they grew like a load: a
// blow that was dealt again would add energy. Islands are not kept up, but found by flooding when one wakes and at each
// look for rest.
//
// The pieces of a floor are taken nearest first, and one that lies wholly behind the plane on which an earlier one was
// met can push only as that plane does. That hides inner edges with no table of neighbours.
//
// Each kernel's arithmetic is written once, in the module kernelgen, and go generate turns it into AVX2 assembly and
// portable Go. The processor picks between them at run time, and the build tag purego forces the portable one.
// docs/architecture.md credits the ideas that came from Box2D and Jolt.
package physics
