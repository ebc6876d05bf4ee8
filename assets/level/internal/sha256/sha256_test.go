package sha256_test

import (
	standard "crypto/sha256"
	"math/rand/v2"
	"testing"

	"github.com/wayfare/wayfare/assets/level/internal/sha256"
)

func TestEveryLengthSumsAsTheStandardLibraryDoes(t *testing.T) {
	data := make([]byte, 300)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // It never fails.
	before := standard.Sum256(data)
	for length := range data {
		if got, want := sha256.Sum256(data[:length]), standard.Sum256(data[:length]); got != want {
			t.Fatalf("%d bytes sum to %x, want %x", length, got, want)
		}
	}
	if standard.Sum256(data) != before {
		t.Error("the padding was written into the caller's bytes")
	}
}
