package protocol

import "github.com/wayfare/wayfare/internal/wire"

// Show is what a game has the page show.
type Show struct{}

func (m Show) append(b []byte) []byte { return append(b, kindShow) }

func readShow(*wire.Reader) Show { return Show{} }
