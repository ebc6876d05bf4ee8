package journal

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits on what the journal accepts.
const (
	MaxNameBytes       = 512      // a RoomID, NodeID, Key, OperationID or release
	MaxPayloadBytes    = 1 << 20  // one thing's payload
	MaxFences          = 64       // in one operation
	MaxMoves           = 4096     // in one operation
	MaxOperationBytes  = 16 << 20 // the payloads of one operation together
	MaxCheckpointBytes = 64 << 20 // one encoded checkpoint
	MaxReportBytes     = 1 << 20  // what a node says of its load
	MaxReasonBytes     = 2048     // a receipt's reason, which is cut to fit
)

// checkName accepts the text that both databases store unchanged.
func checkName[T ~string](what string, name T) error {
	switch {
	case name == "":
		return fmt.Errorf("%w %s: it is empty", ErrInvalid, what)
	case len(name) > MaxNameBytes:
		return fmt.Errorf("%w %s %.40q: it has %d bytes, and the limit is %d", ErrInvalid, what, name, len(name), MaxNameBytes)
	case !utf8.ValidString(string(name)) || strings.ContainsRune(string(name), 0):
		return fmt.Errorf("%w %s %.40q: it must be UTF-8 without NUL", ErrInvalid, what, name)
	}
	return nil
}

func (t Thing) check() error {
	if err := checkName("key", t.Key); err != nil {
		return err
	}
	switch {
	case !t.Kind.known():
		return fmt.Errorf("%w thing %q: %v is not a traveler, vehicle, item, object or record", ErrInvalid, t.Key, t.Kind)
	case t.Version < 0:
		return fmt.Errorf("%w thing %q: version %d is negative", ErrInvalid, t.Key, t.Version)
	case len(t.Payload) > MaxPayloadBytes:
		return fmt.Errorf("%w thing %q: its payload has %d bytes, and the limit is %d",
			ErrInvalid, t.Key, len(t.Payload), MaxPayloadBytes)
	}
	return nil
}

// storableReason makes any text fit a receipt, since an abort must not fail over its wording.
func storableReason(reason string) string {
	reason = strings.ToValidUTF8(strings.ReplaceAll(reason, "\x00", "\uFFFD"), "\uFFFD")
	if len(reason) > MaxReasonBytes {
		reason = strings.ToValidUTF8(reason[:MaxReasonBytes], "")
	}
	if reason == "" {
		return "aborted"
	}
	return reason
}
