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
package journal
