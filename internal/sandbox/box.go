// Package sandbox runs an author's Lua with no files, network or clock, within bounds on its work and its memory, and
// with the same result every time. World scripts and generators both run in it.
//
// The VM counts nothing and some of its instructions can do any amount of work. So a [Box] counts instructions through
// the VM's context, [Compile] turns the unbounded ones into calls that pay for what they do, and the library functions
// that could run away are replaced.
package sandbox

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The limits of every script.
const (
	// DefaultBudget is how many instructions one call may run.
	DefaultBudget = 1_000_000
	// MaxSource is the size of a script in bytes.
	MaxSource = 1 << 20
	// MaxMemory is what a script may keep, in bytes as [Box.census] estimates them.
	MaxMemory = 32 << 20
	// MaxString is the length of a string in bytes.
	MaxString = 64 << 10
	// MaxList is the length of a list. Larger indexes are ordinary keys.
	MaxList = 100_000
	// MaxCalls is how deep calls may nest.
	MaxCalls = 200
	// maxProtected is how deep pcalls may nest.
	maxProtected = 16
	// maxStack is how many locals, arguments and results may be live at once.
	maxStack = 16 << 10
)

func init() {
	// The VM fills a table's array up to any index below this, which by default lets t[6e7] = 1 take a gigabyte.
	lua.MaxArrayIndex = MaxList + 1
}

// Config is what a Box is made from. The zero value works.
type Config struct {
	Seed   uint64       // Of math.random.
	Budget int          // Instructions for each call. Zero means DefaultBudget.
	Note   func(string) // Is told of each likely mistake, once.
	Print  func(string) // Is given what the script prints.
}

// A Box is one Lua VM. It is for one goroutine at a time.
type Box struct {
	// L is the thread that is running, or that the next call will run on.
	L *lua.LState
	// Random is the state of math.random, for those who save it.
	Random *rand.PCG

	config  Config
	threads []*lua.LState // One for each depth of protected call.
	depth   int           // How many of them are running.
	locate  *lua.LFunction
	results []lua.LValue
	roots   []lua.LValue

	meter
	survey
	advice
}

// New returns a Box with the safe part of Lua's library.
func New(config Config) *Box {
	config.Budget = cmp.Or(config.Budget, DefaultBudget)
	b := &Box{config: config, Random: rand.NewPCG(config.Seed, 0)}
	b.L = lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: MaxCalls, RegistrySize: 256, RegistryMaxSize: maxStack, RegistryGrowStep: 256,
	})
	b.threads = []*lua.LState{b.L}
	b.locate = b.L.NewFunction(b.locateError)
	b.weight, b.untilCensus = 1, censusEvery
	b.openLibrary()
	b.L.SetContext(stepCounter{box: b})
	return b
}

// Run runs the top level of a program, and returns what it returns.
func (b *Box) Run(p *Program) ([]lua.LValue, error) {
	b.literal = max(b.literal, p.longest)
	b.weigh(b.literal)
	return b.Call(b.L.NewFunctionFromProto(p.proto), b.guards()...)
}

// Call calls a function with a fresh budget. The results are valid until the next call. An error starts with the file
// and the line.
func (b *Box) Call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if b.depth == 0 {
		b.left, b.fatal = b.config.Budget, ""
	}
	results, failure := b.protect(b.locate, fn, args, b.results[:0])
	b.results = results
	switch {
	case b.fatal != "":
		return nil, errors.New(b.fatal)
	case failure != nil:
		return nil, errors.New(withoutAddresses(failure.String()))
	}
	if b.depth == 0 {
		b.compact()
	}
	return results, nil
}

// Keep counts a value that only the host refers to as the script's memory.
func (b *Box) Keep(v lua.LValue) { b.roots = append(b.roots, v) }

// protect calls fn and appends its results, or returns what it raised. Each depth has a thread of its own, since an
// error makes the VM close every upvalue of its thread, even those of functions that go on running.
func (b *Box) protect(handler *lua.LFunction, fn lua.LValue, args, results []lua.LValue) ([]lua.LValue, lua.LValue) {
	if b.depth > maxProtected {
		b.Fail("pcall is nested more than %d deep", maxProtected)
	}
	if b.depth == len(b.threads) {
		b.threads = append(b.threads, b.newThread())
	}
	outer, thread := b.L, b.threads[b.depth]
	b.L = thread
	b.depth++
	defer func() {
		thread.SetTop(0)
		b.L = outer
		b.depth--
	}()

	thread.Push(fn)
	for _, arg := range args {
		thread.Push(arg)
	}
	if raised, ok := errors.AsType[*lua.ApiError](thread.PCall(len(args), lua.MultRet, handler)); ok {
		return results, raised.Object
	}
	for i := range thread.GetTop() {
		results = append(results, thread.Get(i+1))
	}
	return results, nil
}

func (b *Box) newThread() *lua.LState {
	// The context is taken off meanwhile, or the VM would derive a real one from it.
	counter := b.L.RemoveContext()
	thread, _ := b.L.NewThread()
	b.L.SetContext(counter)
	thread.SetContext(counter)
	return thread
}

// locateError gives a file and a line to an error that has none, while the stack that raised it still stands.
func (b *Box) locateError(l *lua.LState) int {
	where := b.Where()
	file, _, _ := strings.Cut(where, ":")
	text := strings.TrimSpace(plainText(l.Get(1)))
	if !strings.HasPrefix(text, file+":") {
		text = where + " " + text
	}
	l.Push(lua.LString(text))
	return 1
}
