//go:build !purego

package kernel

import "unsafe"

// Prefetch asks the processor to bring a value into its cache, and does not wait for it.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

//go:noescape
func prefetch(start unsafe.Pointer, bytes uintptr)
