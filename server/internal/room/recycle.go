package room

import "errors"

// maxStalls is how many joins in a row fail before a room is recycled.
const maxStalls = 3

// ErrStuck is the [Room.Err] of a room that lets nobody in. Its state is sound, and may be saved.
var ErrStuck = errors.New("the room is not letting anyone in, and is being restarted")

// JoinFailed notes a join that got no first snapshot in time, and reports whether the room is
// to be recycled for it. It counts only while nobody plays here: a room that serves
// anyone is not stuck, and a client that will not listen must not cost others theirs.
func (r *Room) JoinFailed() (recycling bool) {
	r.stalls++
	if r.reviewCompany(); r.stalls >= maxStalls && r.failure == nil {
		r.failure = ErrStuck
	}
	return errors.Is(r.failure, ErrStuck)
}
