//go:build bundled

package main

import (
	"embed"
	"io/fs"
)

//go:embed bundle
var embedded embed.FS

// fs.Sub fails only for an invalid name.
func init() { bundle, _ = fs.Sub(embedded, "bundle") }
