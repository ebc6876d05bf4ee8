// Package fused holds the mistake that .ci/same-bits looks for, to prove that it would be found.
package fused

// MultiplyAdd compiles to one fused instruction wherever the target has one.
func MultiplyAdd(a, b, c float32) float32 { return a*b + c }
