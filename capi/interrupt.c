//go:build unix

/* HRAGREE_CATCH_INTERRUPT. While any call has the flag, a handler that only counts stands in for the
 * host's. An interpreter's own handler would not do: it sets a flag that we cannot see, and the
 * interpreter would act on that inside the progress callback, where the interrupt gets lost. */
#include "internal.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

static atomic_uint caught;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Guards the four below. */
static unsigned passed_on; /* How many of `caught` the host has been told about. */
static unsigned running_calls;
static bool standing_in;
static struct sigaction host_action;

static void count_interrupt(int signal_number) {
  (void)signal_number;
  caught++;
}

static void stand_in(void) {
  struct sigaction current;
  sigaction(SIGINT, NULL, &current);
  if (current.sa_handler == SIG_IGN || current.sa_handler == SIG_DFL) return;
  /* A host that saved our handler during a call may have put it back since. */
  if (current.sa_handler != count_interrupt) host_action = current;
  struct sigaction ours = {.sa_flags = SA_ONSTACK | (current.sa_flags & SA_RESTART)};
  ours.sa_handler = count_interrupt;
  sigemptyset(&ours.sa_mask);
  sigaction(SIGINT, &ours, NULL);
  standing_in = true;
}

static void stand_down(void) {
  struct sigaction current;
  sigaction(SIGINT, &host_action, &current);
  /* The host chose another handler during the call, and keeps it. */
  if (current.sa_handler != count_interrupt) sigaction(SIGINT, &current, NULL);
  standing_in = false;
}

/* raise() runs the handler before it returns, but reaches only this thread, which may block SIGINT. */
static void interrupt_host(void) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  if (sigismember(&blocked, SIGINT))
    kill(getpid(), SIGINT);
  else
    raise(SIGINT);
}

/* The calls of other threads do not exist in a forked child, and will never give the handler back. */
static void forget_calls(void) {
  struct sigaction current;
  sigaction(SIGINT, NULL, &current);
  if (current.sa_handler == count_interrupt) stand_down();
  pthread_mutex_init(&lock, NULL);
  passed_on = caught;
  running_calls = 0;
  standing_in = false;
}

static void watch_forks(void) { pthread_atfork(NULL, NULL, forget_calls); }

typedef struct {
  const hragree_options *options;
  unsigned caught_before;
} watched_call;

static int progress_unless_interrupted(double fraction, void *context) {
  const watched_call *call = context;
  const hragree_options *options = call->options;
  return caught != call->caught_before ||
         (options->progress && options->progress(fraction, options->progress_context));
}

char *call_catching_interrupt(const char *operation, const char *request,
                              const hragree_options *options) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);

  pthread_mutex_lock(&lock);
  /* An interrupt that the host has yet to hear of stops this call too. */
  watched_call call = {options, passed_on};
  running_calls++;
  if (!standing_in) stand_in();
  pthread_mutex_unlock(&lock);

  hragree_options watched = *options;
  watched.flags &= ~HRAGREE_CATCH_INTERRUPT;
  watched.progress = progress_unless_interrupted;
  watched.progress_context = &call;
  char *response = call_in_this_process(operation, request, &watched);

  pthread_mutex_lock(&lock);
  running_calls--;
  if (standing_in && (running_calls == 0 || caught != passed_on)) stand_down();
  /* Raised under the lock, so that no new call can catch it and no cancelled call returns before it. */
  if (!standing_in && caught != passed_on) {
    passed_on = caught;
    interrupt_host();
  }
  pthread_mutex_unlock(&lock);
  return response;
}
