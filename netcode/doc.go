// Package netcode is Wayfare's one client, which bots, tests and the browser's
// wasm all run. The server's half is in internal/host, and the connections in
// internal/transport.
//
// A [Client] does no I/O and starts no goroutine. Its owner gives it what
// arrives and the time, calls [Client.Update] about 60 times a second, and
// handles its [Client.Events]. It is not safe for concurrent use.
//
// # Inputs
//
// The client makes one input a tick, whatever its frame rate. The newest stays open until its tick ends, so a key shows
// on the next frame. A press says whether the player saw themselves seated, and is dropped if that is wrong, so
// pressing twice on a slow link does not undo itself. Each snapshot says how many inputs were waiting, and the client
// runs up to 5% faster or slower until 31 readings in 32 show none late.
//
// # Prediction
//
// The client steps the real simulation, with the scenery, the things that the server sends exactly, and up to 96
// resting ones within 4 m plus a second's travel. When a snapshot differs from what it predicted, it goes back to that
// snapshot and replays at most 96 inputs. Contacts are not rewound, so a touching body can then be out by a hair. A
// correction fades on screen, unless it is over 2.5 m plus 0.75 s of travel, which is a cut. After a crossing the last
// room stays in view, and is predicted, until the next has the traveler and a snapshot.
//
// # Interpolation
//
// Everything else is drawn between snapshots, with a delay that lets the next one come in time 31 times in 32, and that
// is longer for far things. Without news a thing moves on for at most 250 ms. A traveler or cargo on a moving thing is
// sent and drawn in that thing's frame, so it keeps its place on a deck. Other walkers are never predicted: travelers
// pass through each other, and their turns cannot be foreseen.
package netcode
