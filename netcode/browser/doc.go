// Package browser runs a netcode.Client inside a web page. It is built only
// for js/wasm, and its counterpart is assets/client/src/core.
//
// Whatever happens every frame or every packet is a plain wasm call, with its
// bytes in wasm memory. Events are rare, and cross as JavaScript objects.
package browser
