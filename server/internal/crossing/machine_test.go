package crossing

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/journal"
)

// A script's lines are "event => effects". Room a sends an island, under the id
// x, to b or c. A message arrives only when a line says that it is heard, which
// may be never or more than once.
var scripts = map[string]string{
	"a crossing": `
		a reserve b     => a>b reserve
		b hears reserve => b inspect
		b fits          => b>a granted
		b holds 2
		a hears granted => a ready
		a depart        => a>b arrive
		b hears arrive  => b lodge
		b holds 0
		b committed     => b>a settled
		a hears settled => a finish committed
		all idle`,
	"a refusal before departure changes nothing": `
		a reserve b     => a>b reserve
		b hears reserve => b inspect
		b blocked       => b>a refused
		a hears refused => a denied blocked
		all idle`,
	"a full room passes to the next": `
		a reserve b c   => a>b reserve
		b hears reserve => b inspect
		b full          => b>a refused
		a hears refused => a>c reserve
		a hears refused =>
		c hears reserve => c inspect
		c full          => c>a refused
		a hears refused => a denied there is no space for the whole party
		all idle`,
	"a doorway to nowhere": `
		a reserve => a denied this doorway leads nowhere`,
	"a silent room is asked for 15 s": `
		a reserve b => a>b reserve
		a waits 899 => a>b reserve
		a waits 1   => a denied the other room does not answer
		all idle`,
	"a busy room is tried for 15 s under one id": `
		a reserve b     => a>b reserve
		b busy          => b>a refused
		a hears refused =>
		a waits 899     => a>b reserve
		a hears refused =>
		a waits 1       => a denied the other room is busy
		all idle`,
	"a room that was busy can still take the island": `
		a reserve b c   => a>b reserve
		b busy          => b>a refused
		a hears refused => a>c reserve
		c hears reserve => c inspect
		c full          => c>a refused
		a hears refused =>
		a waits 30      => a>b reserve
		b hears reserve => b inspect
		b fits          => b>a granted
		a hears granted => a ready`,
	"places are let go when cancelled": held + `
		a cancel       => a>b cancel
		b hears cancel =>
		all idle`,
	"places lapse unless asked for again": held + `
		b waits 119     =>
		a waits 30      => a>b reserve
		b hears reserve => b>a granted
		b waits 119     =>
		b holds 2
		b waits 1       =>
		b holds 0`,
	"a refusal after departure is settled by the journal": held + `
		a depart        => a>b arrive
		b hears arrive  => b lodge
		b blocked       => b>a refused
		a hears refused => a abort blocked
		a hears refused =>
		a aborted       => a finish aborted
		all idle`,
	"a repeated arrival lodges once": lodging + `
		b hears arrive  =>
		b hears reserve =>
		b hears cancel  =>
		b committed     => b>a settled`,
	"a lost answer is found in the journal": lodging + `
		b committed     => b>a settled
		a waits 30      => a>b arrive
		b hears arrive  => b>a refused
		a hears refused => a abort the places were no longer held
		a committed     => a finish committed
		a hears settled =>
		all idle`,
	"old messages cannot land an island again": lodging + `
		b committed     => b>a settled
		b hears reserve => b inspect
		b fits          => b>a granted
		b hears arrive  => b>a refused`,
	"a ticket does not outlive its room's owner": lodging + `
		b restarts
		b hears reserve => b inspect
		b fits          => b>a granted
		b hears arrive  => b>a refused`,
	"an unknown outcome is aborted after 20 s": lodging + `
		a waits 1199    => a>b arrive
		a waits 1       => a abort the other room does not answer
		a waits 600     =>
		a aborted       => a finish aborted
		b aborted       => b>a settled
		a hears settled =>
		all idle`,
	"a departed island cannot be cancelled": lodging + `
		a cancel        =>
		b committed     => b>a settled
		a hears settled => a finish committed`,
}

const (
	held = `
		a reserve b     => a>b reserve
		b hears reserve => b inspect
		b fits          => b>a granted
		a hears granted => a ready`
	lodging = held + `
		a depart        => a>b arrive
		b hears arrive  => b lodge`
)

var kindNames = map[kind]string{reserve: "reserve", cancel: "cancel", arrive: "arrive", granted: "granted", refused: "refused", settled: "settled"}

type rig struct {
	machines map[string]*Machine
	// sent holds the last message of each kind.
	sent map[string][]byte
}

func TestScripts(t *testing.T) {
	for name, script := range scripts {
		t.Run(name, func(t *testing.T) {
			r := rig{machines: map[string]*Machine{}, sent: map[string][]byte{"cancel": (&message{kind: cancel, id: "x"}).encode()}}
			for _, room := range []string{"a", "b", "c"} {
				r.machines[room] = New(journal.Fence{Room: journal.RoomID(room), Epoch: 1})
			}
			for line := range strings.Lines(strings.TrimSpace(script)) {
				event, want, _ := strings.Cut(line, "=>")
				if err := r.run(strings.Fields(event)); err != nil {
					t.Fatalf("%s: %v", strings.TrimSpace(line), err)
				}
				if got := r.effects(); got != strings.TrimSpace(want) {
					t.Fatalf("%s\ngot %q", strings.TrimSpace(line), got)
				}
			}
		})
	}
}

func (r *rig) run(words []string) error {
	m, number := r.machines[words[0]], 0
	if len(words) > 2 {
		number, _ = strconv.Atoi(words[2])
	}
	switch words[1] {
	case "reserve":
		var destinations []journal.RoomID
		for _, room := range words[2:] {
			destinations = append(destinations, journal.RoomID(room))
		}
		m.Reserve("x", destinations, 2, nil)
	case "depart":
		m.Depart("x", 2, []byte("island"))
	case "cancel":
		m.Cancel("x")
	case "hears":
		return m.Deliver(r.sent[words[2]])
	case "fits":
		m.Inspected("x", nil)
	case "full":
		m.Inspected("x", ErrFull)
	case "busy":
		m.emit(*RefusalOf(r.sent["reserve"], m.self.Room, ErrBusy))
	case "blocked":
		m.Decline("x", errors.New("blocked"))
	case "committed", "aborted":
		m.Receipt(journal.Receipt{ID: "x", Committed: words[1] == "committed"})
	case "waits":
		for range number {
			m.Tick()
		}
	case "restarts":
		r.machines[words[0]] = New(journal.Fence{Room: m.self.Room, Epoch: m.self.Epoch + 1})
	case "holds":
		if m.Reserved() != number {
			return fmt.Errorf("%d places are held", m.Reserved())
		}
	case "idle":
		for room, m := range r.machines {
			if !m.Idle() {
				return fmt.Errorf("%s is not idle", room)
			}
		}
	default:
		return errors.New("unknown event")
	}
	return nil
}

// effects describes what the machines ask for, with repeats folded.
func (r *rig) effects() string {
	var lines []string
	for _, room := range []string{"a", "b", "c"} {
		for effect := range r.machines[room].Effects() {
			lines = append(lines, room+r.describe(effect))
		}
	}
	return strings.Join(slices.Compact(lines), ", ")
}

func (r *rig) describe(effect Effect) string {
	switch e := effect.(type) {
	case Send:
		msg, _ := decode(e.Message)
		r.sent[kindNames[msg.kind]] = e.Message
		return fmt.Sprintf(">%s %s", e.To, kindNames[msg.kind])
	case Denied:
		return " denied " + e.Reason
	case Abort:
		return " abort " + e.Reason
	case Finish:
		return map[bool]string{true: " finish committed", false: " finish aborted"}[e.Receipt.Committed]
	default:
		return " " + strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", e), "crossing."))
	}
}

func TestARoomThatCannotStartRefusesOnlyRequests(t *testing.T) {
	source := New(journal.Fence{Room: "a", Epoch: 1})
	source.Reserve("x", []journal.RoomID{"b"}, 1, nil)
	request := slices.Collect(source.Effects())[0].(Send)

	refusal := RefusalOf(request.Message, "b", errors.New("damaged"))
	if err := source.Deliver(refusal.Message); err != nil || refusal.To != "a" {
		t.Fatalf("the refusal goes to %s: %v", refusal.To, err)
	}
	if got := slices.Collect(source.Effects()); len(got) != 1 || got[0] != (Denied{ID: "x", Reason: "damaged"}) {
		t.Errorf("got %v", got)
	}
	if RefusalOf(refusal.Message, "a", errors.New("damaged")) != nil {
		t.Error("a refusal is refused in turn, which could go on for ever")
	}
}

func FuzzMessage(f *testing.F) {
	f.Add((&message{kind: arrive, id: "x", party: 3, island: []byte("cart"), reason: "why"}).encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		msg, err := decode(data)
		if err != nil {
			return
		}
		if again, err := decode(msg.encode()); err != nil || fmt.Sprint(again) != fmt.Sprint(msg) {
			t.Errorf("%v became %v: %v", msg, again, err)
		}
	})
}
