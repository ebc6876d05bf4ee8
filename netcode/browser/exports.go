//go:build js && wasm

package browser

import (
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

// moment converts a reading of performance.now().
func moment(milliseconds float64) time.Duration {
	return time.Duration(milliseconds * float64(time.Millisecond))
}

// reserve returns where the page puts the bytes that its next call takes.
//
//go:wasmexport reserve
func reserve(length int32) *byte {
	inbox = slices.Grow(inbox[:0], int(length))[:length]
	return unsafe.SliceData(inbox)
}

// connect takes a ticket.
//
//go:wasmexport connect
func connect(now float64) { client.Join(link{}, string(inbox), moment(now)) }

//go:wasmexport disconnect
func disconnect() {
	client.Disconnect(string(inbox))
	publishEvents()
}

//go:wasmexport receiveStream
func receiveStream() {
	client.ReceiveStream(inbox)
	publishEvents()
}

//go:wasmexport receiveDatagram
func receiveDatagram(now float64) {
	client.ReceiveDatagram(inbox, moment(now))
	publishEvents()
}

// A level that was spoilt on its way is not the end: the client asks for it again.
//
//go:wasmexport loadLevel
func loadLevel() {
	if err := client.LoadLevel(inbox); err != nil {
		publish(page.Event(netcode.Notice{Text: "Trying again: " + err.Error() + "."}))
	}
	inbox = nil // A level is far larger than a packet.
	publishEvents()
}

//go:wasmexport preview
func preview() {
	if err := framer.Preview(inbox); err != nil {
		publish(page.Event(netcode.Notice{Text: "The draft cannot be shown: " + err.Error() + "."}))
	}
	inbox = nil
}

//go:wasmexport levelFailed
func levelFailed() {
	client.LevelFailed(string(inbox))
	publishEvents()
}

// update takes the controls that hold from now on. The client dates a change from its
// last update, so it is first brought up to now under the old ones.
//
//go:wasmexport update
func update(now float64, forward, right float32, handbrake bool) {
	client.Update(moment(now))
	client.Steer(forward, right)
	client.Handbrake(handbrake)
	client.Update(moment(now))
	publishEvents()
}

//go:wasmexport look
func look(yaw, pitch float32) { client.Look(yaw, pitch) }

//go:wasmexport interact
func interact() { client.Press(sim.Interact) }

//go:wasmexport jump
func jump() { client.Press(sim.Jump) }

// use takes a skill's id.
//
//go:wasmexport use
func use(x, z float32) { client.Use(string(inbox), x, z) }

// request takes what the menu asks, as page.Request reads it.
//
//go:wasmexport request
func request() {
	if answer := page.Request(client, string(inbox)); answer != nil {
		publish(answer)
	}
}

// view returns the address of a frame, as page.Framer lays it out.
//
//go:wasmexport view
func view(now float64) *float64 {
	v := client.View(moment(now))
	if v.Prompt != prompt {
		prompt = v.Prompt
		publish(page.Prompt(prompt))
	}
	outbox = framer.Append(outbox[:0], v)
	return &outbox[0]
}

// stats returns the address of the client's figures, as page.AppendStats lays them out.
//
//go:wasmexport stats
func stats() *float64 {
	// Nothing else yields, and only finalizers let go of the objects that the page has been given.
	runtime.Gosched()
	outbox = page.AppendStats(outbox[:0], client.Stats())
	return &outbox[0]
}
