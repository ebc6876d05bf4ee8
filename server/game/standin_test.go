package game_test

import (
	"context"
	"fmt"
	"io"
	"testing"
)

// t stands for a test's own in the examples, which have none.
var t testing.TB = standIn{}

type standIn struct{ testing.TB }

func (standIn) Helper()                           {}
func (standIn) Cleanup(func())                    {}
func (standIn) Context() context.Context          { return context.Background() }
func (standIn) Output() io.Writer                 { return io.Discard }
func (standIn) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }
func (standIn) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (standIn) Errorf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
