package netcode

// HasPromptOf reports whether the client was sent a traveler's prompt.
func (c *Client) HasPromptOf(serial uint32) bool {
	return c.replica.entities.Prompts.Has(c.replica.entities.BySerial(serial))
}

// Corrupt changes a word of a thing's state, and of every base that the client holds for it.
func (c *Client) Corrupt(serial uint32, word int) {
	p := c.replica
	t := p.track(serial)
	t.words[word] += 500
	t.capture++
	p.resolve(t)
	for _, then := range p.snapshots.recent {
		if base := p.snapshots.base(serial, then.capture); base != nil {
			base[word] += 500
		}
	}
}

// IsServedLate reports whether the last snapshot was sent a tick after its capture.
func (c *Client) IsServedLate() bool { return c.replica.snapshots.header.Late }
