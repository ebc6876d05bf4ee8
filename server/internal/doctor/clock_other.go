//go:build !linux

package doctor

// isAdrift cannot tell.
func isAdrift() bool { return false }
