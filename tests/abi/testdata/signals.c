/* The host's other signals work as they would without the library. */
#include "host.h"

#include <stdint.h>

static uintptr_t top_of_stack;
static atomic_int handled, handled_on_a_goroutine;
static atomic_bool enough;

static void note_stack(int signal_number) {
  stack_t signal_stack;
  sigaltstack(NULL, &signal_stack);
  bool on_own_stack = top_of_stack - (uintptr_t)&signal_stack < 1 << 20;
  if (!on_own_stack && !(signal_stack.ss_flags & SS_ONSTACK)) handled_on_a_goroutine++;
  handled++;
}

static const int stormy[] = {SIGINT, SIGALRM, SIGUSR1, SIGWINCH, SIGCHLD, SIGPROF, SIGTERM};
enum { STORMY = sizeof stormy / sizeof *stormy };

static void *storm(void *target) {
  for (int i = 0; !enough; i++) {
    pthread_kill(*(pthread_t *)target, stormy[i % STORMY]);
    usleep(50);
  }
  return NULL;
}

static void handlers_never_run_on_a_goroutine(void) {
  load();
  pthread_t self = pthread_self(), thread;
  top_of_stack = (uintptr_t)__builtin_frame_address(0);
  for (int i = 0; i < STORMY; i++) handle(stormy[i], note_stack);
  pthread_create(&thread, NULL, storm, &self);
  while (handled < 2000) {
    char *response = call("agreement", SMALL_JOB, NULL);
    CHECK(is_result(response));
    release(response);
  }
  enough = true;
  pthread_join(thread, NULL);
  CHECK(handled_on_a_goroutine == 0);
}

static int terminate_and_cancel(double fraction, void *ticks) {
  if (++*(int *)ticks == 1) kill(getpid(), SIGTERM);
  return *(int *)ticks == 3;
}

/* A server blocks its signals and waits for them. Any thread that left one open would die of it. */
static void blocked_signals_wait_for_the_host(void) {
  load();
  release(run_parallel_job());
  sigset_t all, pending;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  kill(getpid(), SIGHUP);
  CHECK(run_endless_job(0, terminate_and_cancel, &(int){0}));
  sigpending(&pending);
  CHECK(sigismember(&pending, SIGHUP) && sigismember(&pending, SIGTERM));
}

static int check_mask_and_cancel(double fraction, void *expected) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  for (int number = 1; number < 32; number++)
    CHECK(sigismember(&mask, number) == sigismember(expected, number));
  return 1;
}

static void mask_is_the_hosts_in_the_callback_and_afterwards(void) {
  sigset_t mask;
  sigemptyset(&mask);
  sigaddset(&mask, SIGUSR2);
  sigaddset(&mask, SIGURG);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  load();
  CHECK(run_endless_job(0, check_mask_and_cancel, &mask));
  check_mask_and_cancel(0, &mask);
}

static void sigpipe_is_left_alone(void) {
  handle(SIGPIPE, note_stack);
  load();
  release(run_parallel_job());
  CHECK(is_handled_by(SIGPIPE, note_stack));
}

static void exit_with_42(int signal_number) { _exit(42); }

static void fault_after_a_call(void) {
  handle(SIGSEGV, exit_with_42);
  load();
  release(run_parallel_job());
  volatile int *volatile nowhere = NULL;
  *nowhere = 1;
}

static void the_hosts_faults_reach_its_handler(void) {
  int status = in_child(fault_after_a_call);
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) == 42);
}

const scenario scenarios[] = {
    SCENARIO(handlers_never_run_on_a_goroutine),
    SCENARIO(blocked_signals_wait_for_the_host),
    SCENARIO(mask_is_the_hosts_in_the_callback_and_afterwards),
    SCENARIO(sigpipe_is_left_alone),
    SCENARIO(the_hosts_faults_reach_its_handler),
    {0},
};
