package console

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/node"
)

// order is what a console asks of one node, its own or another.
type order struct {
	Verb   verb           `json:"verb"`
	Room   journal.RoomID `json:"room,omitempty"`
	Trace  int            `json:"trace,omitempty"`
	Offset int64          `json:"offset,omitempty"`

	Question string `json:"question,omitempty"`
	Body     []byte `json:"body,omitempty"`
}

type verb string

const (
	describeNode verb = "describe"
	drainNode    verb = "drain"
	listTicks    verb = "ticks"
	parkRoom     verb = "park"
	recordRoom   verb = "record"
	readReplay   verb = "replay"
	readTrace    verb = "trace"
	inspectRoom  verb = "inspect"
)

// chunkBytes is how much of a file one order fetches.
const chunkBytes = 1 << 20

var done = []byte("{}")

// obey answers with JSON, or with a chunk of a file.
func (c *Console) obey(ctx context.Context, request []byte) ([]byte, error) {
	var o order
	if err := json.Unmarshal(request, &o); err != nil {
		return nil, err
	}
	n := c.node
	switch o.Verb {
	case describeNode:
		return encode(c.describe())
	case listTicks:
		return encode(n.SlowestTicks(o.Room))
	case drainNode:
		n.Log.Info("an operator is draining this node")
		c.drain()
		return done, nil
	case parkRoom:
		return done, n.Park(ctx, o.Room)
	case recordRoom:
		return done, n.Capture(ctx, o.Room)
	case readTrace:
		if trace := n.Monitor.Trace(o.Trace); trace != nil {
			return readChunk(bytes.NewReader(trace), o.Offset)
		}
		return nil, errors.New("that trace is no longer kept")
	case inspectRoom:
		return encode(c.inspect(ctx, o))
	case readReplay:
		return c.readReplay(o)
	default:
		return nil, fmt.Errorf("this node's build cannot %.32q", o.Verb)
	}
}

func encode(value any, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (c *Console) readReplay(o order) ([]byte, error) {
	path, err := c.node.Replay(o.Room)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	return readChunk(file, o.Offset)
}

func readChunk(file io.ReaderAt, offset int64) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(file, offset, chunkBytes))
}

func (c *Console) send(ctx context.Context, to int64, o order) (json.RawMessage, error) {
	request, _ := json.Marshal(o) // It has only text and numbers.
	return c.node.Operate(ctx, to, request)
}

// locate finds the room of a request's path.
func (c *Console) locate(r *http.Request) (journal.RoomID, int64, error) {
	return c.find(r.PathValue("room"))
}

// find returns a room, like court:1, and its node.
func (c *Console) find(name string) (journal.RoomID, int64, error) {
	id := journal.RoomID(atlas.Prefix(c.node.Atlas.Region) + name)
	switch status := c.node.Room(id); {
	case c.node.Atlas.Site(id) == nil:
		return "", 0, fmt.Errorf("there is no room %.80q; a room is like court:1", name)
	case status.State != node.Running:
		return "", 0, fmt.Errorf("%s is not running", name)
	default:
		return id, status.Number, nil
	}
}

func (c *Console) ofRoom(v verb) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		id, number, err := c.locate(r)
		if err != nil {
			return nil, err
		}
		return c.send(r.Context(), number, order{Verb: v, Room: id})
	}
}

func (c *Console) drainNode(r *http.Request) (any, error) {
	number, err := strconv.ParseInt(r.PathValue("node"), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("the node is %.32q; allowed: its number in the overview", r.PathValue("node"))
	}
	return c.send(r.Context(), number, order{Verb: drainNode})
}
