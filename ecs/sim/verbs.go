package sim

// verbComponents are the components that the verbs add to [Entities].
type verbComponents struct{}

func (n *Entities) declareVerbComponents() {}

// verbState is what the verbs add to a [State].
type verbState struct{}

func (s *State) prepareVerbs() {}

// beginStep, beforePhysics, afterPhysics and endStep are the verbs' systems.
func (s *State) beginStep()     {}
func (s *State) beforePhysics() {}
func (s *State) afterPhysics()  {}
func (s *State) endStep()       {}
