//go:build !amd64 || purego

package kernel

// Prefetch does nothing on this target.
func Prefetch[T any](*T) {}
