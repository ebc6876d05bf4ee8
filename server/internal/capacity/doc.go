// Package capacity holds the benchmarks of whole nodes, from which docs/capacity.md works out
// what a large region needs. They run on Linux, with real clients that enter through the lobby.
package capacity
