//go:build !linux && !darwin

package bench

import "time"

var started = time.Now()

// threadTime falls back on the wall clock where threads have no fine clock of their own.
func threadTime() time.Duration { return time.Since(started) }
