package node

import "sync"

// workshop is the work that a room has done off its tick.
type workshop struct {
	jobs     sync.Map    // Those under way. Each is a *int, in which the watchdog counts its looks.
	finished chan func() // What follows on them.
}

func offTheTick() string { return " in its work off the tick" }

// work implements stage.Workshop. A job that panics or hangs stops only its room.
func (r *runner) work(work, done func()) {
	job := new(int)
	r.workshop.jobs.Store(job, nil)
	go func() {
		err := contain(offTheTick, func() error { work(); return nil })
		if r.workshop.jobs.Delete(job); err != nil {
			r.halt(err)
			return
		}
		select {
		case r.workshop.finished <- done:
		case <-r.retired.Done():
		}
	}()
}

// look returns how often the watchdog has now seen the oldest job.
func (w *workshop) look() (most int) {
	for job := range w.jobs.Range {
		looks := job.(*int)
		*looks++
		most = max(most, *looks)
	}
	return most
}
