package netcode

import "github.com/wayfare/wayfare/netcode/internal/protocol"

func (c *Client) hearShow(protocol.Show) {}
