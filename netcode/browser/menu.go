//go:build js && wasm

package browser

import (
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

//go:wasmexport request
func request() {
	if err := page.Request(client, string(inbox)); err != nil {
		events.Call("push", page.Event(netcode.Notice{Text: err.Error()}, nil))
	}
}
