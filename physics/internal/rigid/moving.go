package rigid

import "github.com/wayfare/wayfare/physics/internal/layout"

func (s *Scene) movingAt(lane int) int32 { return s.moving[lane/layout.Width].Body[lane%layout.Width] }

// startMoving gives a body the next lane. The motions of the others stay as they are.
func (s *Scene) startMoving(body int32) {
	lane := s.movingCount % layout.Width
	if lane == 0 {
		s.moving = append(s.moving, layout.BodyBatch{})
	}
	s.movingCount++
	batch := &s.moving[len(s.moving)-1]
	batch.Body[lane], batch.Motion[lane] = body, int32(s.movingCount)
	batch.Count++
	s.Traits[body].motion = batch.Motion[lane]
	s.Traits[body].rested, s.woke = false, true
	s.classifyTies(body)
}

// stopMoving gives the body's lane to the last moving body.
func (s *Scene) stopMoving(body int32) {
	motion, last := s.Traits[body].motion, &s.moving[len(s.moving)-1]
	last.Count--
	heir := last.Body[last.Count]
	s.moving[(motion-1)/layout.Width].Body[(motion-1)%layout.Width] = heir
	s.Traits[heir].motion = motion
	last.Body[last.Count], last.Motion[last.Count] = 0, 0
	if s.movingCount--; last.Count == 0 {
		s.moving = s.moving[:len(s.moving)-1]
	}
	s.Traits[body].motion = 0
	s.classifyTies(body)
}
