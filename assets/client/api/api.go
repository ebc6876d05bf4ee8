// Package api holds the TypeScript declarations of what a game's client module is given.
package api

import _ "embed" // For Declarations.

// Declarations is the content of a game's client/wayfare.d.ts.
//
//go:embed wayfare.d.ts
var Declarations string
