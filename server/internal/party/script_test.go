package party

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/journal"
)

type person struct {
	room, frozenIn string
	facts          Facts
	record, packed string
	keepsakes, due []string
	shown          Changed
}

// region plays scripts: it is the rooms around the machines.
type region struct {
	t       testing.TB
	rooms   map[string]*Machine
	people  map[string]*person
	said    map[string][]byte
	effects []string
}

type roomOf struct {
	*region
	name string
}

func (r roomOf) Facts(key string) Facts {
	switch p := r.people[key]; {
	case p != nil && p.room == r.name:
		return p.facts
	case p != nil && p.frozenIn == r.name:
		return Facts{Presence: Frozen, Version: p.facts.Version}
	}
	return Facts{}
}

func (r roomOf) Keepsakes(key string) []string { return r.people[key].keepsakes }

func newRegion(t testing.TB) *region {
	r := &region{t: t, rooms: map[string]*Machine{}, people: map[string]*person{}, said: map[string][]byte{}}
	for _, name := range []string{"a", "b", "c"} {
		r.rooms[name] = New(journal.Fence{Room: journal.RoomID(name), Epoch: 1}, roomOf{r, name})
	}
	r.play("ada joins a\n bo joins a")
	return r
}

func (r *region) play(script string) {
	r.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		event, want, checked := strings.Cut(line, "=>")
		words := strings.Fields(event)
		if r.effects = nil; r.rooms[words[0]] != nil {
			r.inRoom(words[0], words[1], words[2:])
		} else if got := r.act(words); got != "" && got != strings.Join(words[2:], " ") {
			r.t.Fatalf("%s: got %q", strings.TrimSpace(line), got)
		}
		r.drain()
		if got := strings.Join(r.effects, ", "); checked && got != strings.TrimSpace(want) {
			r.t.Fatalf("%s: got %q", strings.TrimSpace(line), got)
		}
	}
}

func (r *region) inRoom(name, verb string, args []string) {
	switch m := r.rooms[name]; verb {
	case "hears":
		r.must(m.Deliver(r.said[args[0]]))
	case "waits":
		ticks, err := strconv.Atoi(args[0])
		for r.must(err); ticks > 0; ticks-- {
			m.Tick()
		}
	case "restarts":
		r.rooms[name] = New(journal.Fence{Room: m.self.Room, Epoch: m.self.Epoch + 1}, m.room)
		for key, p := range r.people {
			if p.room == name {
				p.facts.Session = 0
				r.must(r.rooms[name].Enter(key, p.record))
			}
		}
	default:
		r.t.Fatalf("a room cannot %q", verb)
	}
}

// act returns what is so, if the line is a statement.
func (r *region) act(words []string) string {
	key, verb, last := words[0], words[1], words[len(words)-1]
	switch p := r.people[key]; {
	case key == "keep":
		r.said["old"] = r.said[verb]
	case key == "delta":
		msg, err := decode(r.said[key])
		r.must(err)
		return "[" + strings.Join(msg.keepsakes, " ") + "]"
	case verb == "joins":
		r.people[key] = &person{room: last, facts: Facts{Presence: Resident, Name: strings.ToUpper(key[:1]) + key[1:], Session: 1}}
	case verb == "is" && (last == "held" || last == "free"):
		return holdOf(p.shown)
	case verb == "is":
		return companyOf(p.shown)
	default:
		if err := r.do(key, verb, last); err != nil {
			r.effects = append(r.effects, "refused: "+err.Error())
		}
	}
	return ""
}

func (r *region) do(key, verb, object string) error {
	p := r.people[key]
	switch m := r.rooms[p.room]; verb {
	case "invites":
		return m.Invite(key, object)
	case "accepts":
		return m.Accept(key, object)
	case "opens":
		return m.OpenMap(key)
	case "declines":
		m.Decline(key)
	case "closes":
		m.CloseMap(key)
	case "leaves":
		m.Leave(key)
	case "earns":
		p.keepsakes = append(p.keepsakes, object)
	case "commits":
		p.keepsakes = append(p.keepsakes, p.due...)
		m.Granted(key, nil)
	case "forgets":
		m.Granted(key, nil)
	case "fails":
		m.Refused(key, "Full.")
	case "reconnects":
		p.facts.Session++
	default:
		r.move(key, verb, object)
	}
	return nil
}

func (r *region) move(key, verb, to string) {
	switch p := r.people[key]; verb {
	case "departs":
		p.frozenIn, p.room, p.packed, p.facts.Presence = p.room, to, p.record, Guest
		r.must(r.rooms[to].Enter(key, p.packed))
	case "settles":
		p.frozenIn, p.facts.Presence = "", Resident
		p.facts.Version++
		r.rooms[p.room].Arrived(key, "gate")
	case "returns":
		p.room, p.frozenIn, p.facts.Presence = p.frozenIn, "", Resident
		r.must(r.rooms[p.room].Enter(key, p.packed))
	case "crosses":
		r.move(key, "departs", to)
		r.move(key, "settles", to)
	default:
		r.t.Fatalf("a traveler cannot %q", verb)
	}
}

func (r *region) drain() {
	for name, m := range r.rooms {
		for effect := range m.Effects() {
			if text := r.describe(name, effect); text != "" && !slices.Contains(r.effects, text) {
				r.effects = append(r.effects, text)
			}
		}
	}
}

func (r *region) describe(room string, effect Effect) string {
	switch e := effect.(type) {
	case Send:
		return fmt.Sprintf("%s>%s %s", room, e.To, r.note(e.Message))
	case Announce:
		return room + " " + r.note(e.Message)
	case Tell:
		return e.Key + " is told " + e.Text
	case Grant:
		r.people[e.Key].due = e.Keepsakes
		return e.Key + " gets " + strings.Join(e.Keepsakes, " ")
	case Follow:
		return fmt.Sprintf("%s follows to %s %s", e.Key, e.Room, e.Door)
	case Changed:
		p := r.people[e.Key]
		was := p.shown.Held
		if p.record, p.shown = e.Record, e; e.Held != was {
			return e.Key + " is " + holdOf(e)
		}
	}
	return ""
}

func (r *region) note(message []byte) string {
	name := map[kind]string{word: "word", report: "report", delta: "delta"}[kind(message[0])]
	r.said[name] = message
	return name
}

func (r *region) must(err error) {
	if err != nil {
		r.t.Fatal(err)
	}
}

func holdOf(c Changed) string {
	if c.Held {
		return "held"
	}
	return "free"
}

func companyOf(c Changed) string {
	if len(c.Roster) == 0 {
		return "alone"
	}
	company := []string{"with"}
	for _, member := range c.Roster {
		company = append(company, member.Key)
	}
	return strings.Join(company, " ")
}
