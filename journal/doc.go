// Package journal keeps what must last: which node runs each room, each room's
// checkpoint, and who owns every traveler and every thing that has moved. It
// stores bytes and owners, and applies one set of rules to PostgreSQL and to
// embedded SQLite.
//
// A node proves that it is alive with [Store.Renew], and takes a room with
// [Store.Acquire], whose [Fence] retires every earlier writer. It then
// autosaves with [Store.Save] and changes owners with [Store.Commit]. Rows are
// the truth: a checkpoint's entry counts only where its owner and version
// match, so a late autosave cannot erase an arrival or bring back a pickup.
//
// # Operations
//
// One transaction locks its rooms in id order, checks their epochs and each row's owner and version, moves the rows and
// stores a receipt. Both ends of a move must be fenced rooms, or travelers in them. Accounts are locked after rooms, in
// name order, and keys of the shared store last, in order, whether or not they exist. So writes to the store are
// serializable, and need no fence.
//
//   - The first receipt wins, and every retry gets it. A refusal is a receipt with a reason, and an error means that
//     the outcome is unknown.
//   - A traveler enters a room only with access to it, and not beside another of their account.
//   - An operation states how many items of each kind it creates or consumes, and its recounts must match that and the
//     stored counts.
//   - An item follows its holder without a write. If its payload has changed, move it from that holder to the same
//     holder.
//   - What is destroyed keeps a row without a payload, which no operation can move.
//   - A room's own state, such as its story and its ground, is in rows of the kind record, which no checkpoint repeats.
//
// On a full disk an operation is refused, and a save fails with [ErrFull]. If even the refusal does not fit, PostgreSQL
// gives an error, and the embedded journal keeps up to 65,536 in memory: a restart retires every fence, so they stay
// final.
//
// # Acquiring a room
//
// [Store.Acquire] reconciles the checkpoint with the rows, in the transaction that raises the epoch:
//
//	checkpoint entry          row                                the room gets
//	version 0                 none                               the entry
//	the row's version         here, or with a holder who is      the entry
//	another version, or none  here, or with a holder who is      the row's payload
//	any                       elsewhere, dormant or destroyed    nothing
//
// If the checkpoint or a payload is damaged, it fails with [ErrDamaged] and changes nothing. A thing of a fleet exists
// once among several rooms, so it needs a row before any of them saves it. Each passes the fleet to Acquire, and the
// first gets a row for every key that has none.
//
// A room that is new or released, or whose node has resigned, can be acquired at once. So can any in an embedded
// journal that was just opened, as the file lock proves the last process dead. Under a live lease only [Store.Succeed]
// takes it. Under an expired one the taker needs 3 s of its own renewals, with no failure and no gap over 1.5 s. The
// limit on active rooms is counted under a lock that is taken in the same round trip as the commit, so a stopped
// process cannot hold it.
//
// # Databases
//
// SQLite runs in WAL mode with synchronous=FULL, in a file that only its user can read. On PostgreSQL nothing uses a
// session-level lock or setting, and unnamed statements are used if a pooler is detected, so PgBouncer works in
// transaction mode. A statement ends after 5 s and an idle transaction after 2 s, so a stopped process keeps no room
// locked. On a silent link a call gives up after 15 s. A renewal does not wait for the disk.
//
// Those timeouts miss a client that falls silent within a batch. So a node whose write has timed out ends the
// transactions of its own database, role and application_name whose last statement is over 5 s old.
//
// # Tables
//
//	rosters         a region: the last node number, and the secret unless every node brings its own
//	nodes           a node: its lease, addresses, build and load; removed 30 s after the lease ends
//	rooms           a room: its epoch, and its node unless it is parked
//	checkpoints     a saved room: one blob of format, release, tick, things, games' memory and xxHash64
//	things          a traveler, a thing of a fleet or that has moved, or a record: owner, version, payload
//	stacks          an item whose count an operation has set
//	entries         a key of a region's store, with its first segment, by which rankings are indexed
//	receipts        an operation: its outcome, where it left each thing, what it created and consumed
//	credentials     a guest credential's hash, and its traveler
//	accounts        an account and its key's hash; its travelers' keys start with "account:NAME:"
//	sign_ins        a signed-in browser's token's hash
//	invitations     an account, and a room, a world or the whole region
//	bans            a banned account or guest's traveler
//	dismissals      a player's latest loss of access, numbered by access_clock; every node polls for them
//	blobs           content under its SHA-256; releases says which are levels
//	regions, worlds the edition of the region file in force; a world's current release
//	editions        the digest of each that has been in force; declarations has the one that each node brought
//	pins            a room's release, and until when it is in play
//	dropped_rooms   a room that an operator has confirmed to be left out
//	tombstones      when a spawned thing was destroyed, so that its row can be swept
//	supplies        for a kind of item, what swept receipts created less what they consumed
//	documents       the operator's token, the certificates' seed, ACME's files, and region files
//	locks           a certificate that is being ordered
//	restores        an unfinished restore
//
// A backup has every table but nodes, declarations, locks, restores and the migrations' own, with every room parked.
// Its layout is at the top of internal/archive/archive.go.
package journal
