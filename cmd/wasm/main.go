//go:build js && wasm

// Command wasm is the Go client as the browser loads it.
package main

import "github.com/wayfare/wayfare/netcode/browser"

func main() { browser.Run(nil) }
