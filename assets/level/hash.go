//go:build !wasm

package level

import "crypto/sha256"

var sum256 = sha256.Sum256
