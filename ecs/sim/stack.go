package sim

const stackName = "stack"

// Stack is on an item whose count is no longer the one that it was made with. See [Entities.Count].
type Stack struct {
	Count uint32 `field:"count"`
}
