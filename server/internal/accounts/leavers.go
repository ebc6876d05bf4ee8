package accounts

import (
	"time"

	"github.com/wayfare/wayfare/journal"
)

// remindFor is how long rooms are told of a dismissal, on every poll: until the player's own node has
// heard too, a crossing has landed, and a room that was moving or being taken over has opened.
const remindFor = 15 * time.Second

// leavers are those who have been dismissed lately, and when that was heard.
type leavers map[journal.Subject]time.Time

// update notes more, forgets the old, and returns the rest for rooms to share.
func (l leavers) update(dismissals []journal.Dismissal) map[journal.Subject]bool {
	now, subjects := time.Now(), map[journal.Subject]bool{}
	for _, d := range dismissals {
		l[d.Subject] = now
	}
	for subject, heard := range l {
		if now.Sub(heard) < remindFor {
			subjects[subject] = true
		} else {
			delete(l, subject)
		}
	}
	return subjects
}
