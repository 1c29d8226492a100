/* HRAGREE_CATCH_INTERRUPT. Delays are counted in progress ticks, which a busy machine cannot stretch. */
#include "host.h"

static atomic_int interrupts;

/* Like R's, it installs itself again without SA_ONSTACK. */
static void count_interrupt(int signal_number) {
  interrupts++;
  handle(SIGINT, count_interrupt);
}

static void load_with_handler(void) {
  load();
  handle(SIGINT, count_interrupt);
}

typedef struct {
  int signals, ticks, cancel_at_tick;
} plan;

static int follow_plan(double fraction, void *context) {
  plan *steps = context;
  for (; steps->signals > 0; steps->signals--) kill(getpid(), SIGINT);
  return ++steps->ticks == steps->cancel_at_tick;
}

static void interrupt_repeatedly(void) {
  for (int round = 1; round <= 6; round++) {
    plan steps = {.signals = 1 + round % 2};
    CHECK(run_endless_job(HRAGREE_CATCH_INTERRUPT, follow_plan, &steps));
    CHECK(steps.ticks == 1);
    CHECK(interrupts == round);
    CHECK(is_handled_by(SIGINT, count_interrupt));
    CHECK(is_result(run_parallel_job()));
  }
}

static void single_and_double_interrupts_reach_the_host_once(void) {
  load_with_handler();
  interrupt_repeatedly();
}

static void in_a_forked_child(void) {
  load_with_handler();
  release(run_parallel_job());
  CHECK(in_child(interrupt_repeatedly) == 0);
}

static void *interrupt_when_inside(void *unused) {
  while (is_handled_by(SIGINT, count_interrupt)) usleep(1000);
  usleep(100000);
  kill(getpid(), SIGINT);
  return NULL;
}

static void without_a_progress_callback(void) {
  load_with_handler();
  pthread_t thread;
  pthread_create(&thread, NULL, interrupt_when_inside, NULL);
  CHECK(run_endless_job(HRAGREE_CATCH_INTERRUPT, NULL, NULL));
  CHECK(interrupts == 1);
}

static void cancels_every_call_with_the_flag_and_no_other(void) {
  load_with_handler();
  background_job bystander = {0}, jobs[4] = {0};
  start_job(&bystander);
  for (int i = 0; i < 4; i++) {
    jobs[i].flags = HRAGREE_CATCH_INTERRUPT;
    start_job(&jobs[i]);
  }
  /* A call that ends must not take the handler away from those that go on. */
  jobs[0].stop = true;
  finish_job(&jobs[0]);
  kill(getpid(), SIGINT);
  for (int i = 1; i < 4; i++) {
    finish_job(&jobs[i]);
    CHECK(interrupts == 1);
  }
  CHECK(is_handled_by(SIGINT, count_interrupt));
  for (bystander.inside = false; !bystander.inside;) usleep(1000);
  bystander.stop = true;
  finish_job(&bystander);
}

static void on_a_thread_that_blocks_it(void) {
  load_with_handler();
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  background_job job = {.flags = HRAGREE_CATCH_INTERRUPT};
  start_job(&job);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  kill(getpid(), SIGINT);
  finish_job(&job);
  CHECK(interrupts == 1);
}

static void goes_on_after_a_signal(unsigned flags) {
  plan steps = {.signals = 1, .cancel_at_tick = 3};
  CHECK(run_endless_job(flags, follow_plan, &steps));
  CHECK(steps.ticks == 3);
}

static void ignored_stays_ignored(void) {
  load();
  handle(SIGINT, SIG_IGN);
  goes_on_after_a_signal(HRAGREE_CATCH_INTERRUPT);
  CHECK(is_handled_by(SIGINT, SIG_IGN));
}

static void without_the_flag_only_the_host_sees_it(void) {
  load_with_handler();
  goes_on_after_a_signal(0);
  CHECK(interrupts == 1);
}

static void interrupt_without_handler(void) {
  load();
  handle(SIGINT, SIG_DFL);
  goes_on_after_a_signal(HRAGREE_CATCH_INTERRUPT);
}

static void default_action_ends_the_process(void) {
  int status = in_child(interrupt_without_handler);
  CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static int ignore_interrupts_and_cancel(double fraction, void *unused) {
  handle(SIGINT, SIG_IGN);
  return 1;
}

static void a_handler_set_during_the_call_is_kept(void) {
  load_with_handler();
  CHECK(run_endless_job(HRAGREE_CATCH_INTERRUPT, ignore_interrupts_and_cancel, NULL));
  CHECK(is_handled_by(SIGINT, SIG_IGN));
}

const scenario scenarios[] = {
    SCENARIO(single_and_double_interrupts_reach_the_host_once),
    SCENARIO(in_a_forked_child),
    SCENARIO(without_a_progress_callback),
    SCENARIO(cancels_every_call_with_the_flag_and_no_other),
    SCENARIO(on_a_thread_that_blocks_it),
    SCENARIO(ignored_stays_ignored),
    SCENARIO(without_the_flag_only_the_host_sees_it),
    SCENARIO(default_action_ends_the_process),
    SCENARIO(a_handler_set_during_the_call_is_kept),
    {0},
};
