package room

// Ask takes a request from a lobby on any node, and calls reply once, now or on a later tick.
func (r *Room) Ask(_ []byte, reply func([]byte)) { reply(nil) }
