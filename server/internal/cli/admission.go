package cli

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

const (
	// maxPassphraseBytes leaves room in a request's body, however it is escaped.
	maxPassphraseBytes = 256
	maxPerAddress      = 1 << 20
)

type admissionFlags struct {
	Passphrase    string   `placeholder:"TEXT" help:"What a guest needs to start a journey. Set WAYFARE_PASSPHRASE to keep it out of the process list."`
	AllowOrigin   []string `placeholder:"URL" help:"Let pages of this origin play too, like https://game.example. May be repeated."`
	TrustedProxy  []string `placeholder:"ADDRESS" help:"Believe X-Forwarded-For from this IP address or range, like 10.0.0.0/8. May be repeated."`
	MaxPerAddress int      `default:"512" placeholder:"N" help:"How many connections one address may have; its rates follow (default: ${default})."`
}

func (c *admissionFlags) policy() (lobby.Policy, error) {
	policy := lobby.Policy{Passphrase: c.Passphrase, Origins: c.AllowOrigin, PerAddress: c.MaxPerAddress}
	if len(c.Passphrase) > maxPassphraseBytes {
		return policy, fmt.Errorf("--passphrase has %d bytes; allowed: up to %d", len(c.Passphrase), maxPassphraseBytes)
	}
	for _, origin := range c.AllowOrigin {
		if err := (transport.Public{Origin: origin}).Check(); err != nil {
			return policy, fmt.Errorf("--allow-origin: %w", err)
		}
	}
	for _, text := range c.TrustedProxy {
		proxy, err := lobby.ParseProxy(text)
		if err != nil {
			return policy, fmt.Errorf("--trusted-proxy: %w", err)
		}
		policy.TrustedProxies = append(policy.TrustedProxies, proxy)
	}
	return policy, inRange("--max-per-address", c.MaxPerAddress, 1, maxPerAddress)
}
