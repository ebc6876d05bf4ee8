package node

import (
	"crypto/hmac"
	"crypto/sha256"
)

func derive(secret, purpose string) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte("wayfare/" + purpose))
	return mac.Sum(nil)
}
