//go:build unix

/* R's profiler installs its SIGPROF handler again at every tick, which drops SA_ONSTACK, and the next
 * tick may go to any of Go's threads. So a handler from signal() is wrapped: no tick can arrive from
 * the time that it is called until the wrapper is back in its place. */
#include "internal.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/time.h>

static void (*_Atomic host_handler)(int);
static atomic_uintptr_t ticking_thread;

static void tick(int signal_number) {
  uintptr_t self = (uintptr_t)pthread_self(), other = 0;
  int host_errno = errno;
  for (; !atomic_compare_exchange_weak(&ticking_thread, &other, self); other = 0) {
    if (other == self) return; /* A later handler passes its ticks on to this one. */
    sched_yield();
  }
  struct itimerval timer;
  struct sigaction ours, ignore = {.sa_handler = SIG_IGN};
  setitimer(ITIMER_PROF, &(struct itimerval){0}, &timer);
  sigaction(SIGPROF, &ignore, &ours); /* This drops a tick that is on its way. */
  sigaction(SIGPROF, &ours, NULL);
  host_handler(signal_number);
  wrap_profiler();
  if (!timerisset(&timer.it_value)) timer.it_value = timer.it_interval;
  setitimer(ITIMER_PROF, &timer, NULL);
  ticking_thread = 0;
  errno = host_errno;
}

void wrap_profiler(void) {
  struct sigaction action;
  sigaction(SIGPROF, NULL, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
      action.sa_flags & (SA_ONSTACK | SA_SIGINFO))
    return;
  if (action.sa_handler != tick) host_handler = action.sa_handler;
  action.sa_handler = tick;
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGPROF, &action, NULL);
}
