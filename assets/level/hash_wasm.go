package level

import "github.com/wayfare/wayfare/assets/level/internal/sha256"

var sum256 = sha256.Sum256
