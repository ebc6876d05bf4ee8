package sim

// goodsComponents are the components that items made in play add to [Entities].
type goodsComponents struct{}

func (n *Entities) declareGoodsComponents() {}

// goodsState is what they add to a [State].
type goodsState struct{}

func (s *State) prepareGoods() {}
