package host

// Playing reports whether the client is connected and has acknowledged a snapshot within the last two seconds.
func (v *Viewer) Playing() bool { return v.Open() && v.acked != 0 }
