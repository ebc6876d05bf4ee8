package host

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/wayfare/wayfare/internal/protocol"
)

// Protocol is the version of what client and server say to each other.
const Protocol = protocol.Version

// Hello is what a client presents.
type Hello struct {
	Ticket string
}

// ReceiveStream takes the next bytes of the client's control stream, cut anywhere,
// from one goroutine. It returns the client's Hello once that is whole and accepted.
// Anything malformed or unexpected closes the session.
func (s *Session) ReceiveStream(data []byte) (hello *Hello) {
	if s.closed.Load() {
		return nil
	}
	for s.unread = append(s.unread, data...); !s.closed.Load(); {
		message, rest, err := protocol.NextMessage(s.unread, protocol.MaxClientFrame)
		if err != nil {
			s.fault(err.Error())
			break
		}
		if s.unread = rest; message == nil {
			return hello
		}
		hello = cmp.Or(s.hear(message), hello)
	}
	return nil
}

func (s *Session) hear(message protocol.Message) *Hello {
	hello, isHello := message.(protocol.Hello)
	doubt, isDoubt := message.(protocol.Doubt)
	command, isCommand := message.(protocol.Command)
	switch {
	case !s.greeted && !isHello:
		s.fault("the first message must be a hello")
	case !s.greeted:
		s.greeted = true
		if s.checkBuild(hello) && s.checkRules(hello) {
			return &Hello{Ticket: hello.Ticket}
		}
	case isDoubt:
		doubt.Things = bytes.Clone(doubt.Things)
		s.queueDoubt(doubt)
	case isCommand:
		s.queueCommand(command)
	default:
		s.fault("the client sent an unexpected message")
	}
	return nil
}

// Reassure tells a client that no room has yet that its join is being seen to.
func (s *Session) Reassure() { s.send(0, protocol.Underway{}) }

func (s *Session) checkBuild(hello protocol.Hello) bool {
	same := hello.Build == "" || s.options.Build == "" || hello.Build == s.options.Build
	if hello.Version == protocol.Version && (same || s.options.Tolerates != nil && s.options.Tolerates(hello.Build)) {
		return true
	}
	theirs, ours := buildName(hello.Build, hello.Version), buildName(s.options.Build, protocol.Version)
	s.options.Log.Info("turned away a client of another build", "client", theirs, "server", ours)
	s.end(protocol.Goodbye{Reason: fmt.Sprintf("This client is %s, and the server is %s: reload the page.", theirs, ours), Reload: true})
	return false
}

func buildName(build string, version uint64) string {
	if build == "" {
		return fmt.Sprintf("of protocol %d", version)
	}
	return fmt.Sprintf("build %.16q of protocol %d", build, version)
}
