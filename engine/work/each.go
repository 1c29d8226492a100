package work

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"
)

// worthThreads is the work, in steps of about a nanosecond, that pays for waking another core.
const worthThreads = 200_000

// Each runs task(0) to task(count-1), in parallel where their total cost in steps is worth it.
func (j *Job) Each(count, cost int, task func(job *Job, i int)) {
	j.Workers(count, cost, func(job *Job) func(int) {
		return func(i int) { task(job, i) }
	})
}

// Try is Each for tasks that can fail. It returns the error of the first one in order that did.
func (j *Job) Try(count, cost int, task func(job *Job, i int) error) error {
	errs := make([]error, count)
	j.Each(count, cost, func(job *Job, i int) { errs[i] = task(job, i) })
	return cmp.Or(errs...)
}

// Workers is Each with scratch memory: every goroutine calls start once, for the task that it then repeats.
func (j *Job) Workers(count, cost int, start func(job *Job) func(i int)) {
	var next atomic.Int64
	loop := func(job *Job) {
		task := start(job)
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			job.Check()
			task(int(i))
		}
	}
	workers := min(j.threads, count)
	if workers < 2 || cost < worthThreads {
		loop(j)
		return
	}

	var cause any
	var first sync.Once
	var running atomic.Int64
	running.Store(int64(workers))
	done := make(chan struct{})
	work := func(calling bool) {
		defer func() {
			if recovered := recover(); recovered != nil {
				first.Do(func() { cause = recovered })
				j.call.stopped.Store(true)
			}
			if running.Add(-1) == 0 {
				close(done)
			}
		}()
		loop(&Job{call: j.call, threads: j.threads / workers, calling: calling, quiet: j.quiet})
	}
	for range workers - 1 {
		go work(false)
	}
	work(j.calling)
	// The workers read the host's memory, so even a cancelled call waits for them.
	j.await(done)
	if cause != nil {
		panic(cause)
	}
	j.Check()
}

func (j *Job) await(done <-chan struct{}) {
	ticker := time.NewTicker(pollEvery / 2)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			j.poll()
		}
	}
}

// Ranges runs task over consecutive ranges that cover 0 to count. The cuts depend on count alone.
func (j *Job) Ranges(count, costEach int, task func(from, to int)) {
	const size = 1 << 15
	j.Each((count+size-1)/size, count*costEach, func(_ *Job, i int) { task(i*size, min(count, (i+1)*size)) })
}

// Next takes the next stretch off a list, with a Check if more is left.
func Next[T any](job *Job, list *[]T) []T {
	stretch := (*list)[:min(len(*list), 1<<18)]
	if *list = (*list)[len(stretch):]; len(*list) > 0 {
		job.Check()
	}
	return stretch
}
