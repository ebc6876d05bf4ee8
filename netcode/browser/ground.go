//go:build js && wasm

package browser

import (
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
)

var surveyed []float32

// survey returns the address of a count, and then that many numbers, as page.Framer.Survey lays them out.
//
//go:wasmexport survey
func survey(room uint32, subject, column, row, cells, stride int32) *float32 {
	area := ground.Area{X: int(column), Z: int(row), Cells: int(cells)}
	surveyed = framer.Survey(append(surveyed[:0], 0), room, page.Subject(subject), area, int(stride))
	surveyed[0] = float32(len(surveyed) - 1)
	return &surveyed[0]
}

//go:wasmexport height
func height(room uint32, x, z float32) float32 { return framer.Height(room, x, z) }
