package transport

// places bounds a number of connections to its capacity.
type places chan struct{}

// take reports whether there was a place, which must then be freed.
func (p places) take() bool {
	select {
	case p <- struct{}{}:
		return true
	default:
		return false
	}
}

func (p places) free() { <-p }
