// Package water floats bodies in still water.
package water

// Water fills all space under a level. The zero value is no water.
type Water struct{ Level, Density float32 }
