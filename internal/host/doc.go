// Package host is the server's half of the netcode. A [Session] holds the
// queues between one connection and whichever room has its traveler, a
// [Viewer] is that room's record of the client, and a [Broadcaster] makes the
// snapshots of all the room's viewers.
//
// Nothing that a room calls here ever waits for a client.
//
// # Snapshots
//
// An update is the difference from the newest state of that thing which the client has acknowledged within the last
// second. A position is predicted from the old and new velocities, so a walker takes about 8 bytes, and each difference
// is encoded once for all clients with the same base. A thing arrives with its state on the control stream, and is then
// sent only from when it changes until its last state is acknowledged. Sleeping bodies are not looked at.
//
// Predicted things come first, exactly: the client's traveler and what carries them, and then moving or manned bodies
// that are within 2 m, could be in a second, or keep pace within 0.6 s, with their drivers, riders and cargo.
//
// Updates take 590 bytes a snapshot on average, and what is not used is saved up to one full datagram. Things within 10
// m go in every snapshot, and in a throng that distance shrinks until they take half the budget. The rest wait one turn
// for each 2.5 m, and 13 at most. A snapshot takes as many turns as its budget allows, up to 8, so nothing starves.
//
// In a room of more than 48 clients, up to three fifths are served on the tick after the capture, which evens out the
// ticks. A snapshot waits in a mailbox of one, where a newer one replaces it. On Linux, one goroutine writes a room's
// snapshots to all the plain WebSockets that can take them at once.
package host
