package room

func (r *Room) visit(*player, string) {}
