/* The library takes from the process only what it gives back. */
#include "host.h"

#include <malloc.h>

static size_t resident_bytes(void) {
  FILE *file = fopen("/proc/self/statm", "r");
  size_t pages;
  CHECK(file && fscanf(file, "%*u %zu", &pages) == 1);
  fclose(file);
  return pages * (size_t)getpagesize();
}

static void make_calls(int count) {
  static const struct {
    const char *operation, *request, *error;
  } mix[] = {
      {"agreement", SMALL_JOB, NULL},
      {"extract_agreement",
       "{\"x\": {\"n\": [1, 2, 3]}, \"y\": {\"n\": [1, 2, 2]}, \"fields\": \"n\", \"by\": null, \"B\": 0}", NULL},
      {"agreement", "{\"x\": [1, 2], \"y\": [1]}", "bad_setting"},
      {"agreement", "{\"x\": [1, 2", "bad_request"},
      {"agreement", NULL, "bad_request"},
  };
  for (int i = 0; i < count; i++) {
    hragree_options options = {.flags = (unsigned)i % 4};
    char *response = call(mix[i % 5].operation, mix[i % 5].request, &options);
    CHECK(mix[i % 5].error ? is_error(response, mix[i % 5].error) : is_result(response));
    release(response);
    if (i % 100 == 0) release(call("self_test_panic", "{}", NULL));
  }
}

/* The C heap is counted exactly. Go's is seen through resident memory, which swings by some megabytes
 * with its collector; keeping the responses alone would add a hundred. */
static void memory_stays_flat_over_100000_calls(void) {
  load();
  make_calls(20000);
  size_t c_heap = mallinfo2().uordblks, resident = resident_bytes();
  make_calls(100000);
  CHECK(mallinfo2().uordblks < c_heap + (64 << 10));
  CHECK(resident_bytes() < resident + (12 << 20));
}

static void *call_once(void *unused) {
  release(call("agreement", SMALL_JOB, NULL));
  return NULL;
}

static void call_from_new_threads(int count) {
  pthread_attr_t small_stack;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, 128 << 10);
  for (int i = 0; i < count; i++) {
    pthread_t thread;
    CHECK(pthread_create(&thread, &small_stack, call_once, NULL) == 0);
    pthread_join(thread, NULL);
  }
}

static void threads_that_end_leave_nothing_behind(void) {
  load();
  call_from_new_threads(1000);
  size_t resident = resident_bytes();
  call_from_new_threads(3000);
  CHECK(resident_bytes() < resident + (12 << 20));
}

static void the_limit_on_open_files_is_kept(void) {
  struct rlimit limit;
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = 256;
  CHECK(setrlimit(RLIMIT_NOFILE, &limit) == 0);
  load();
  call_once(NULL);
  getrlimit(RLIMIT_NOFILE, &limit);
  CHECK(limit.rlim_cur == 256);
}

static void dlclose_does_not_unload(void) {
  void *library = load();
  release(run_parallel_job());
  dlclose(library);
  CHECK(dlopen(library_path, RTLD_NOW | RTLD_NOLOAD));
  CHECK(is_result(run_parallel_job()));
}

const scenario scenarios[] = {
    SCENARIO(memory_stays_flat_over_100000_calls),
    SCENARIO(threads_that_end_leave_nothing_behind),
    SCENARIO(the_limit_on_open_files_is_kept),
    SCENARIO(dlclose_does_not_unload),
    {0},
};
