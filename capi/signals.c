//go:build unix

/* The step into Go. A handler without SA_ONSTACK that runs while the thread is on a goroutine's small
 * stack overwrites its neighbours, and hosts install such handlers at any time. So the host's signals
 * wait while the thread is in Go, and are let in at each progress tick, on the thread's own stack. */
#include "internal.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "_cgo_export.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Go turns faults into panics, and preempts goroutines with SIGURG. */
static const int needed_by_go[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGURG};

/* Go's own threads take the first two whatever we do, and `kill` must never have to wait. */
static const int never_deferred[] = {SIGCHLD, SIGPROF, SIGTERM};

static void move_to_signal_stack(int signal_number) {
  struct sigaction action;
  sigaction(signal_number, NULL, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || action.sa_flags & SA_ONSTACK)
    return;
  action.sa_flags |= SA_ONSTACK;
  sigaction(signal_number, &action, NULL);
}

static void defer_signals(sigset_t *host_mask) {
  sigset_t deferred, needed;
  sigfillset(&deferred);
  sigemptyset(&needed);
  for (size_t i = 0; i < COUNT(needed_by_go); i++) {
    sigdelset(&deferred, needed_by_go[i]);
    sigaddset(&needed, needed_by_go[i]);
  }
  wrap_profiler();
  for (size_t i = 0; i < COUNT(never_deferred); i++) {
    sigdelset(&deferred, never_deferred[i]);
    move_to_signal_stack(never_deferred[i]);
  }
  pthread_sigmask(SIG_BLOCK, &deferred, host_mask);
  /* A server's worker threads often block everything. */
  if (sigismember(host_mask, SIGSEGV) || sigismember(host_mask, SIGURG))
    pthread_sigmask(SIG_UNBLOCK, &needed, NULL);
}

typedef struct {
  const hragree_options *options;
  sigset_t host_mask;
} running_call;

int report_progress(void *context, double fraction) {
  running_call *call = context;
  const hragree_options *options = call->options;
  pthread_sigmask(SIG_SETMASK, &call->host_mask, NULL);
  int cancel = options->progress && options->progress(fraction, options->progress_context);
  defer_signals(&call->host_mask);
  return cancel;
}

char *call_go(const char *operation, const char *request, const hragree_options *options) {
  running_call call = {.options = options};
  defer_signals(&call.host_mask);
  /* Go's own copy of the environment dates from the start of the process. */
  char *response = goCall((char *)operation, (char *)request, (hragree_options *)options,
                          getenv("HRAGREE_THREADS"), &call);
  pthread_sigmask(SIG_SETMASK, &call.host_mask, NULL);
  return response;
}
