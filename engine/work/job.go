// Package work spreads a call over the cores, reports its progress and lets it be cancelled.
package work

import (
	"context"
	"math"
	"os"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"hragree/engine/fault"
)

const pollEvery = 50 * time.Millisecond

type (
	progressKey struct{}
	threadsKey  struct{}
)

// WithThreads gives the value of HRAGREE_THREADS, for a host whose environment Go cannot see change.
func WithThreads(ctx context.Context, setting string) context.Context {
	return context.WithValue(ctx, threadsKey{}, setting)
}

// WithProgress has keepGoing called on the calling goroutine, about every 50 ms of a call.
func WithProgress(ctx context.Context, keepGoing func(fraction float64) bool) context.Context {
	return context.WithValue(ctx, progressKey{}, keepGoing)
}

// call is what the goroutines of one call share.
type call struct {
	ctx       context.Context
	keepGoing func(float64) bool
	lastPoll  time.Time // only the calling goroutine touches it
	fraction  atomic.Uint64
	stopped   atomic.Bool
}

// Job is one goroutine's handle on a call.
type Job struct {
	call    *call
	threads int
	calling bool // runs on the calling goroutine, the only one that may talk to the host
	quiet   bool
}

// stop unwinds a cancelled call, so that no formula needs an error result for it.
type stop struct{}

// Run does one call. A cancellation or a panic on any of its goroutines comes back as an error.
func Run[T any](ctx context.Context, do func(*Job) (T, error)) (result T, err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case stop{}:
			err = fault.New(fault.Cancelled, "The call was cancelled.")
		default:
			err = fault.New(fault.Internal, "hragree failed inside (%v). Please report this with the input.", cause)
		}
	}()
	threads := runtime.GOMAXPROCS(0)
	setting, given := ctx.Value(threadsKey{}).(string)
	if !given {
		setting = os.Getenv("HRAGREE_THREADS")
	}
	if setting != "" {
		most, err := strconv.Atoi(setting)
		if err != nil || most < 1 {
			return result, fault.Setting("HRAGREE_THREADS is %s; set it to a whole number from 1, or unset it.", fault.Quote(setting))
		}
		threads = min(threads, most)
	}
	keepGoing, _ := ctx.Value(progressKey{}).(func(float64) bool)
	return do(&Job{call: &call{ctx: ctx, keepGoing: keepGoing, lastPoll: time.Now()}, threads: threads, calling: true})
}

// Background is a job that cannot be cancelled, for callers outside Run.
func Background() *Job {
	return &Job{call: &call{ctx: context.Background()}, threads: runtime.GOMAXPROCS(0), calling: true}
}

// Check leaves the call if it has been cancelled.
func (j *Job) Check() {
	j.poll()
	if j.call.stopped.Load() {
		panic(stop{})
	}
}

// Tick is Check for the step-th turn of a tight loop.
func (j *Job) Tick(step int) {
	if step&0x3fff == 0x3fff {
		j.Check()
	}
}

// Progress records the share of the call that is done, then checks.
func (j *Job) Progress(done, total int) {
	if !j.quiet {
		// Bit patterns of non-negative floats sort as the floats do.
		fraction := math.Float64bits(float64(done) / float64(total))
		for seen := j.call.fraction.Load(); seen < fraction && !j.call.fraction.CompareAndSwap(seen, fraction); {
			seen = j.call.fraction.Load()
		}
	}
	j.Check()
}

// Quiet is the job for one of several parts, whose own progress is not the call's.
func (j *Job) Quiet() *Job {
	part := *j
	part.quiet = true
	return &part
}

func (j *Job) poll() {
	c := j.call
	if !j.calling || c.stopped.Load() || time.Since(c.lastPoll) < pollEvery {
		return
	}
	if c.ctx.Err() != nil || c.keepGoing != nil && !c.keepGoing(math.Float64frombits(c.fraction.Load())) {
		c.stopped.Store(true)
	}
	c.lastPoll = time.Now()
}
