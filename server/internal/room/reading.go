package room

// storeJournal is how a room reads its region's store.
type storeJournal interface{}
