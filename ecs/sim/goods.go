package sim

import "github.com/wayfare/wayfare/ecs"

// goodsComponents are the components that stacks of items add to [Entities].
type goodsComponents struct {
	stacks *ecs.Map[Stack]
}

func (n *Entities) declareGoodsComponents() {
	n.stacks = declare[Stack](n, stackName, saved|public|predicted)
}

// goodsState is what they add to a [State].
type goodsState struct{}

func (s *State) prepareGoods() {}
