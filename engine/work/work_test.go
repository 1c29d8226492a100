package work

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync/atomic"
	"testing"

	"hragree/engine/fault"
)

func failure(ctx context.Context, task func(*Job, int)) fault.Code {
	_, err := Run(ctx, func(job *Job) (int, error) {
		job.Each(8, math.MaxInt32, task)
		return 0, nil
	})
	known := &fault.Error{}
	errors.As(err, &known)
	return known.Code
}

func spin(job *Job, _ int) {
	for {
		job.Check()
		runtime.Gosched()
	}
}

func TestEitherWayOfCancellingStopsEveryWorker(t *testing.T) {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	for _, ctx := range []context.Context{cancelled, WithProgress(context.Background(), func(float64) bool { return false })} {
		if code := failure(ctx, spin); code != fault.Cancelled {
			t.Errorf("got %q", code)
		}
	}
}

func TestAPanicStopsTheOtherWorkers(t *testing.T) {
	code := failure(context.Background(), func(job *Job, i int) {
		if i == 0 {
			panic("on purpose")
		}
		spin(job, i)
	})
	if code != fault.Internal {
		t.Errorf("got %q", code)
	}
}

func TestThreadsAreCapped(t *testing.T) {
	var workers atomic.Int32
	_, err := Run(WithThreads(context.Background(), "1"), func(job *Job) (int, error) {
		job.Workers(8, math.MaxInt32, func(*Job) func(int) { workers.Add(1); return func(int) {} })
		return 0, nil
	})
	if err != nil || workers.Load() != 1 {
		t.Errorf("%d workers, %v", workers.Load(), err)
	}
	if code := failure(WithThreads(context.Background(), "all"), spin); code != fault.BadSetting {
		t.Errorf("got %q", code)
	}
}
