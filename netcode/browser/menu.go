//go:build js && wasm

package browser

import "github.com/wayfare/wayfare/netcode/browser/internal/page"

//go:wasmexport request
func request() {
	if answer := page.Request(client, string(inbox)); answer != nil {
		events.Call("push", answer)
	}
}
