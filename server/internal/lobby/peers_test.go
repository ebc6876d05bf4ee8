package lobby

import (
	"testing"
	"time"
)

func TestAPageOfAReplacedNodePlaysOnAndAStrangerReloads(t *testing.T) {
	inRegion(t, func(r *region) {
		old, successor := r.startTwo()
		r.must(old.node.Stop())
		time.Sleep(time.Minute)
		for build, reason := range map[string]string{"of a": "", "of b": "", "of c": "reload the page"} {
			r.build = build
			r.told(successor.present(successor.enter("", Request{}).Ticket), reason, false)
		}
	}, flat("court", 1, 4))
}
