package draft

import "slices"

// The oldest steps are forgotten beyond these.
const (
	maxSteps        = 1000
	maxHistoryBytes = 64 << 20
)

// splice replaces a stretch of one file's text.
type splice struct {
	File     string
	At       int
	Old, New []byte
}

// spliceOf returns the shortest that leads from one text to another.
func spliceOf(file string, before, after []byte) splice {
	start, tail := 0, 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for tail < min(len(before), len(after))-start && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	return splice{file, start, slices.Clone(before[start : len(before)-tail]), slices.Clone(after[start : len(after)-tail])}
}

func (s splice) inverse() splice { return splice{s.File, s.At, s.New, s.Old} }

func (s splice) apply(text []byte) []byte {
	return slices.Concat(text[:s.At], s.New, text[s.At+len(s.Old):])
}

// step is what one Undo takes back. It has at most one splice for each file.
type step struct {
	Label   string
	Splices []splice
}

type history struct {
	Steps []step
	Done  int // How many of them the texts have had. The rest can be redone.
}

func (h *history) push(s step) {
	h.Steps = append(slices.Delete(h.Steps, h.Done, len(h.Steps)), s)
	kept, size := 0, 0
	for _, s := range slices.Backward(h.Steps) {
		for _, x := range s.Splices {
			size += len(x.Old) + len(x.New)
		}
		if kept > 0 && size > maxHistoryBytes || kept == maxSteps {
			break
		}
		kept++
	}
	h.Steps, h.Done = slices.Delete(h.Steps, 0, len(h.Steps)-kept), kept
}

// labels returns those of the steps that Undo and Redo would take, or "".
func (h *history) labels() (undo, redo string) {
	if h.Done > 0 {
		undo = h.Steps[h.Done-1].Label
	}
	if h.Done < len(h.Steps) {
		redo = h.Steps[h.Done].Label
	}
	return undo, redo
}
