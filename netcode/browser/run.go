//go:build js && wasm

package browser

import (
	"syscall/js"
	"unsafe"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

// A wasm export is a plain function, so the page's one client is global.
var (
	client *netcode.Client
	events js.Value
	inbox  []byte
	outbox []float64
	prompt netcode.Prompt
	framer = page.NewFramer(publish)
)

// Run is all of a wasm's main: it serves the page's calls. It takes the
// rules that the server has, or nil for none, and returns only if they are unsound.
func Run(r *rules.Rules) {
	host := js.Global().Get("wayfareHost") // See Host in assets/client/src/core/core.ts.
	if err := r.Err(); err != nil {
		host.Set("failure", "The game's rules are unsound: "+err.Error())
		return
	}
	events = host.Get("events")
	client = netcode.NewClient(netcode.Config{Build: host.Get("build").String(), Predict: true, Rules: r})
	host.Set("rules", describeRules(r))
	select {}
}

func publishEvents() {
	for _, event := range client.Events() {
		if message, ok := event.(netcode.Message); ok {
			publishMessage(message.Envelope)
		} else if described := page.Event(event); described != nil {
			publish(described)
		}
	}
}

// publishMessage leaves out one that does not unpack, which a server with the same rules never sends.
func publishMessage(e rules.Envelope) {
	if value, err := client.UnpackAny(e); err == nil {
		publish(page.Object{"type": "message", "name": e.Name, "value": value})
	}
}

func publish(event page.Object) { events.Call("push", event) }

// link sends through the page's connection.
type link struct{}

func (link) SendStream(data []byte) { sendStream(unsafe.SliceData(data), int32(len(data))) }

func (link) SendDatagram(data []byte) { sendDatagram(unsafe.SliceData(data), int32(len(data))) }

//go:wasmimport wayfare sendStream
func sendStream(data *byte, length int32)

//go:wasmimport wayfare sendDatagram
func sendDatagram(data *byte, length int32)
