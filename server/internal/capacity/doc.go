// Package capacity holds the benchmarks of whole nodes, from which docs/performance.md works out
// what a large region needs. They run on Linux, with real clients that enter through the lobby.
package capacity
