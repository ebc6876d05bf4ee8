package rigid

// CopyFrom makes s the same as another scene between two ticks, in the memory that it has. Scratch space is not copied, so
// call Reserve before using the result.
func (s *Scene) CopyFrom(from *Scene) {
	s.Bodies, s.Traits, s.Joints = copied(s.Bodies, from.Bodies), copied(s.Traits, from.Traits), copied(s.Joints, from.Joints)
	s.Gravity, s.counts, s.woke = from.Gravity, from.counts, from.woke
	s.static.CopyFrom(&from.static)
	s.mobile.CopyFrom(&from.mobile)
	s.shelf.CopyFrom(&from.shelf)
	s.pairs.copyFrom(&from.pairs)
	s.manifolds.copyFrom(&from.manifolds)
	s.moving, s.targets, s.dozed = copied(s.moving, from.moving), copied(s.targets, from.targets), copied(s.dozed, from.dozed)
	s.solved, s.watched = copied(s.solved, from.solved), copied(s.watched, from.watched)
	s.stirredJoints = copied(s.stirredJoints, from.stirredJoints)
}

func (p *pool[T]) copyFrom(from *pool[T]) {
	p.items, p.free = copied(p.items, from.items), copied(p.free, from.free)
}

func copied[S ~[]T, T any](to, from S) S { return append(to[:0], from...) }
