//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Vectorised says whether the kernels run as assembly. Only tests change it, to compare the two paths.
var Vectorised = cpu.X86.HasAVX2
