package sandbox

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

const (
	// bulk is how many bytes or slots can be copied or skipped for the price of one instruction.
	bulk = 16
	// heavyString is the length of string that adds one to the price of every instruction. Comparing, hashing or
	// converting a string is a single instruction however long it is, and there is no telling which ones do so.
	heavyString = 2 << 10
)

// A meter is what is left of a call's budget.
type meter struct {
	left    int
	weight  int    // The price of one instruction.
	literal int    // The longest string in the source.
	fatal   string // Why the call was stopped. No pcall catches this.
}

// A stepCounter counts instructions: the VM asks its context whether it is done before each one.
type stepCounter struct {
	context.Context
	box *Box
}

func (c stepCounter) Done() <-chan struct{} {
	c.box.Spend(c.box.weight)
	return nil
}

// Spend takes the price of some instructions from the running call, and stops it if that is more than it has.
func (b *Box) Spend(instructions int) {
	b.left -= instructions
	b.untilCensus -= instructions
	if b.left < 0 || b.untilCensus < 0 {
		b.settle()
	}
}

func (b *Box) settle() {
	switch {
	case b.depth == 0: // The host is working for itself.
	case b.left < 0:
		b.stop("the script overran its budget of %d instructions", b.config.Budget)
	case b.census() > MaxMemory:
		b.stop("the script keeps more than %d MB of memory", MaxMemory>>20)
	}
}

// stop ends the call in a way that the script cannot catch: whatever instruction it runs next fails too.
func (b *Box) stop(format string, args ...any) {
	if b.fatal == "" {
		b.fatal = b.Where() + " " + fmt.Sprintf(format, args...)
	}
	b.left = -1
	b.L.Error(lua.LString(b.fatal), 0)
}

// Fail raises an error in the running script, at its current line.
func (b *Box) Fail(format string, args ...any) {
	b.L.Error(lua.LString(b.Where()+" "+fmt.Sprintf(format, args...)), 0)
}

// Where returns the file and line that are running, as in "puzzle.lua:12:".
func (b *Box) Where() string {
	for i := b.depth - 1; i >= 0; i-- {
		for level := range MaxCalls {
			frame, ok := b.threads[i].GetStack(level)
			if !ok {
				break
			}
			if _, err := b.threads[i].GetInfo("Sl", frame, lua.LNil); err == nil && frame.CurrentLine > 0 {
				return fmt.Sprintf("%s:%d:", frame.Source, frame.CurrentLine)
			}
		}
	}
	return ""
}

// reserve pays for a string that is about to be made.
func (b *Box) reserve(length int) {
	b.checkLength(length)
	b.weigh(length)
	b.Spend(length / bulk)
}

func (b *Box) checkLength(length int) {
	if length > MaxString {
		b.Fail("a string may have at most %d bytes", MaxString)
	}
}

func (b *Box) weigh(length int) { b.weight = max(b.weight, 1+length/heavyString) }

// pushString pays for a string and makes it a function's result.
func (b *Box) pushString(s string) int {
	b.reserve(len(s))
	b.L.Push(lua.LString(s))
	return 1
}
