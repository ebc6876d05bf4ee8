package protocol

import "math"

// MeanInputAge is how many ticks before its own an input is given, on average: it is open for one.
const MeanInputAge = 0.5

// Hindsight says how a client sees its room. The low 7 bits are the eighths of a tick from what it interpolates
// to the tick on which its input acts, and the top one is set if it predicts. It is 0 for a client that does not look.
type Hindsight uint8

const (
	hindsightSteps           = 8
	predictsBit    Hindsight = 1 << 7
)

// HindsightOf returns the nearest Hindsight.
func HindsightOf(ticks float64, predicts bool) Hindsight {
	h := Hindsight(max(1, min(math.Round(ticks*hindsightSteps), float64(predictsBit-1))))
	if predicts {
		h |= predictsBit
	}
	return h
}

// Ticks returns how far behind its input the client draws a near thing that it does not predict.
func (h Hindsight) Ticks() float32 { return float32(h&^predictsBit) / hindsightSteps }

// Predicts reports whether the client draws the things that it is sent exactly from its prediction.
func (h Hindsight) Predicts() bool { return h&predictsBit != 0 }
