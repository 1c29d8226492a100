//go:build unix

/* The Go runtime starts as if the process were its own. These constructors run just before and just
 * after its constructor, and give the host back what the engine does not need. */
#include "internal.h"

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>

static sigset_t host_mask;
static struct sigaction host_pipe_action;
static struct rlimit host_file_limit;

__attribute__((constructor(101))) static void before_go_starts(void) {
  /* Go's threads keep the mask that they start with, so they take no signal meant for the host. */
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &host_mask);
  wrap_profiler();
  sigaction(SIGPIPE, NULL, &host_pipe_action);
  getrlimit(RLIMIT_NOFILE, &host_file_limit);
}

/* Go's constructor has no priority either, but its object file is linked first. */
__attribute__((constructor)) static void after_go_starts(void) {
  /* The engine writes to no pipe, and R's handler jumps, which must not happen from inside Go's. */
  sigaction(SIGPIPE, &host_pipe_action, NULL);
  pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
}

/* Go raises the soft limit to one below the hard limit, which breaks hosts that use select(). */
void restore_file_limit(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_max == host_file_limit.rlim_max &&
      limit.rlim_cur == limit.rlim_max - 1)
    setrlimit(RLIMIT_NOFILE, &host_file_limit);
}
