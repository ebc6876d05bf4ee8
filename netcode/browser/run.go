//go:build js && wasm

package browser

import (
	"syscall/js"
	"unsafe"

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

// Run serves the page's calls, and never returns. The page must first set the
// global wayfareHost to {build, events}; events are pushed there.
func Run() {
	host := js.Global().Get("wayfareHost")
	events = host.Get("events")
	client = netcode.NewClient(netcode.Config{Build: host.Get("build").String(), Predict: true})
	select {}
}

func publishEvents() {
	for _, event := range client.Events() {
		if described := page.Event(event); described != nil {
			publish(described)
		}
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
