package resample

import (
	"sync"

	"hragree/engine/work"
)

// Shared keeps the small stream's draws over n single items, for the parts of one call that have
// the same n. The zero value is ready.
type Shared struct {
	mutex sync.Mutex
	draws map[int]*sharedDraws
	kept  int
}

// mostKept bounds the memory of a Shared, in counts.
const mostKept = 1 << 25

// sharedDraws grows as far as its foremost reader has come.
type sharedDraws struct {
	mutex  sync.Mutex
	stream *smallStream
	counts []uint16
}

// reader returns a function that gives the draws of replicate 0, 1, ... in turn.
func (p Plan) reader(job *work.Job, cells []Cell, emptyLast bool) func() []uint16 {
	n := len(cells)
	shared := p.Shared.find(p, cells)
	if shared == nil {
		stream, counts := newSmallStream(p.Seed, cells, emptyLast), make([]uint16, n)
		return func() []uint16 { stream.next(counts); return counts }
	}
	var unread []uint16
	read := 0
	return func() []uint16 {
		if len(unread) == 0 {
			job.Check()
			unread = shared.after(read, n)
		}
		counts := unread[:n]
		unread, read = unread[n:], read+n
		return counts
	}
}

func (s *Shared) find(plan Plan, cells []Cell) *sharedDraws {
	if s == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if size := plan.B * len(cells); s.draws[len(cells)] == nil && s.kept+size <= mostKept {
		if s.draws == nil {
			s.draws = map[int]*sharedDraws{}
		}
		s.draws[len(cells)] = &sharedDraws{stream: newSmallStream(plan.Seed, cells, false), counts: make([]uint16, 0, size)}
		s.kept += size
	}
	return s.draws[len(cells)]
}

// after returns the draws from a position on, and makes some if there are none yet.
func (d *sharedDraws) after(position, n int) []uint16 {
	const replicatesAtOnce = 100
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for len(d.counts) < min(position+replicatesAtOnce*n, cap(d.counts)) {
		d.counts = d.counts[:len(d.counts)+n]
		d.stream.next(d.counts[len(d.counts)-n:])
	}
	return d.counts[position:]
}
