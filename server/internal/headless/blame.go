package headless

import (
	"fmt"
	"runtime/debug"
)

// blame is deferred. It makes an error of a panic in an author's code, after which the region is of no use.
func (r *Region) blame(err *error) {
	p := recover()
	if p == nil {
		return
	}
	for _, h := range r.rooms {
		if h.doing != nil && h.doing.Suffix() != "" {
			*err = fmt.Errorf("%s: panic%s: %v\n%s", h.site.ID, h.doing.Suffix(), p, debug.Stack())
			return
		}
	}
	panic(p)
}
