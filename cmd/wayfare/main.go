// Wayfare is a game server for shared physical worlds.
package main

import (
	"io/fs"

	"github.com/wayfare/wayfare/server"
)

// bundle is the browser client, if the binary was built with the tag "bundled".
var bundle fs.FS

func main() { server.Main(server.Options{Bundle: bundle}) }
