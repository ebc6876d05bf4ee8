package window

// What rooms say to each other about windows. Any message may be lost, repeated or late.
//
//	watch    kind, the sender's room (bytes), afresh (1 byte), then the ids of the doorways (bytes each)
//	glimpse  kind, the sender's room (bytes), epoch (varint), title, release (bytes each), then what a host.Relay takes

const (
	kindWatch byte = 32 + iota
	kindGlimpse
)

// Owns reports whether a message from another room is for [Windows.Deliver].
func Owns(message []byte) bool {
	return len(message) > 0 && (message[0] == kindWatch || message[0] == kindGlimpse)
}
