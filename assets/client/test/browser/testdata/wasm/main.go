//go:build js && wasm

package main

import (
	"example.test/own/shared"
	"github.com/wayfare/wayfare/netcode/browser"
)

func main() { browser.Run(shared.Rules) }
