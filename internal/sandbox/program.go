package sandbox

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// A Program is a compiled script. Any number of boxes may run it at once.
type Program struct {
	proto   *lua.FunctionProto
	longest int // Its longest string.
}

// Compile compiles a script as any editor saves it. An error starts with the name and the line.
func Compile(name, source string) (*Program, error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("%s: a script may have at most %d bytes, and this has %d", name, MaxSource, len(source))
	}
	source = strings.TrimPrefix(source, "\ufeff")
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		if syntax.Pos.Line == parse.EOF {
			last := 1 + strings.Count(strings.TrimRight(source, " \t\r\n"), "\n")
			return nil, fmt.Errorf("%s:%d: %s at the end of the file", name, last, syntax.Message)
		}
		return nil, fmt.Errorf("%s:%d: %s near %.40q", name, syntax.Pos.Line, syntax.Message, syntax.Token)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}

	var r rewriter
	chunk = r.chunk(chunk)
	if r.problem != "" {
		return nil, fmt.Errorf("%s:%s", name, r.problem)
	}
	proto, err := lua.Compile(chunk, name)
	if fault, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, fault.Line, fault.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Program{proto, r.longest}, nil
}
