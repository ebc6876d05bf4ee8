// Package geom is the arithmetic under the physics: vectors, rotations and boxes that give the same bits on every target.
//
// Go may fuse a product with a following sum, even across inlined calls, and whether it does depends on the target. An
// explicit conversion forbids that, so every product here is wrapped in one.
package geom

import "math"

// Huge stands for an unlimited distance. Its square is still finite.
const Huge = 1e18

// Mul returns a·b, rounded so that it cannot be fused with a sum.
func Mul(a, b float32) float32 { return float32(a * b) }

// Sqrt returns the correctly rounded square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// CopySign returns the magnitude of x with the sign of sign.
func CopySign(x, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&^(1<<31) | math.Float32bits(sign)&(1<<31))
}

// Min returns a if it is less than b, and otherwise b. It is cheaper than the built-in, which orders NaNs and zeros.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns a if it is greater than b, and otherwise b.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Clamp returns the nearest value to x from low to high.
func Clamp(x, low, high float32) float32 { return Min(Max(x, low), high) }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return Abs(x) <= math.MaxFloat32 }
