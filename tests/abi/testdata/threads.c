/* Which threads do the work, and which one reports on it. */
#include "host.h"

#include <glob.h>

typedef struct {
  pthread_t caller;
  double fraction;
  int ticks;
} watcher;

static int watch(double fraction, void *context) {
  watcher *seen = context;
  CHECK(pthread_equal(pthread_self(), seen->caller));
  CHECK(fraction >= seen->fraction && fraction <= 1);
  seen->fraction = fraction;
  return ++seen->ticks >= 3 && fraction > 0;
}

static void progress_rises_on_the_calling_thread_until_it_cancels(void) {
  load();
  watcher seen = {.caller = pthread_self()};
  CHECK(run_endless_job(0, watch, &seen));
  CHECK(seen.ticks >= 3);
  CHECK(is_result(run_parallel_job()));
}

static int call_again_and_cancel(double fraction, void *unused) {
  CHECK(is_result(run_parallel_job()));
  return 1;
}

static void the_callback_may_call_the_library(void) {
  load();
  CHECK(run_endless_job(HRAGREE_CATCH_INTERRUPT, call_again_and_cancel, NULL));
}

/* Threads that are running or waiting for a core, so other load on the machine does not matter. */
static int other_busy_threads(void) {
  glob_t threads;
  CHECK(glob("/proc/self/task/*/stat", 0, NULL, &threads) == 0);
  int busy = 0;
  for (size_t i = 0; i < threads.gl_pathc; i++) {
    FILE *file = fopen(threads.gl_pathv[i], "r");
    if (!file) continue;
    char state;
    busy += fscanf(file, "%*d %*s %c", &state) == 1 && state == 'R';
    fclose(file);
  }
  globfree(&threads);
  return busy - 1;
}

/* The number of busy threads that is seen most often: Go's housekeeping adds one now and then. */
static int usual_busy_threads(const char *setting) {
  enum { MOST = 64 };
  setenv("HRAGREE_THREADS", setting, 1);
  background_job job = {0};
  start_job(&job);
  int seen[MOST] = {0}, usual = 1;
  for (int sample = 0; sample < 100; sample++) {
    usleep(5000);
    int busy = other_busy_threads() % MOST;
    if (++seen[busy] > seen[usual]) usual = busy;
  }
  job.stop = true;
  finish_job(&job);
  return usual;
}

static void follows_the_setting(void) {
  CHECK(usual_busy_threads("1") == 1);
  CHECK(usual_busy_threads("2") == 2);
  CHECK(usual_busy_threads("1") == 1);
}

static void hragree_threads_is_read_at_each_call(void) {
  load();
  release(run_parallel_job());
  follows_the_setting();
  CHECK(in_child(follows_the_setting) == 0);
}

const scenario scenarios[] = {
    SCENARIO(progress_rises_on_the_calling_thread_until_it_cancels),
    SCENARIO(the_callback_may_call_the_library),
    SCENARIO(hragree_threads_is_read_at_each_call),
    {0},
};
