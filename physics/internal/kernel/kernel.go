// Package kernel holds the solver's inner loops. They are generated, from one description each, as AVX2 assembly and as
// portable Go, and the two give the same bits.
//
// The assembly checks no index: every one in a batch must be within its table.
package kernel

//go:generate go run -C ../../kernelgen .
