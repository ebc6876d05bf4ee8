//go:build js && wasm

// Wasm is the page's copy of the simulation, with the game's rules in it.
package main

import (
	"example.com/delivery/shared"

	"github.com/wayfare/wayfare/netcode/browser"
)

func main() { browser.Run(shared.Rules) }
