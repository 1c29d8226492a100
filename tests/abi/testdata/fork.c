/* Calls in forked children give what the parent gets. Only a job that needs the engine's workers shows
 * it: a trivial call succeeds even on a dead runtime. */
#include "host.h"

#include <fcntl.h>

static char *expected;

static void load_and_run(void) {
  load();
  expected = run_parallel_job();
  CHECK(is_result(expected));
}

static void gives_expected(void) {
  char *response = run_parallel_job();
  CHECK(expected ? strcmp(response, expected) == 0 : is_result(response));
  release(response);
}

static void after_a_call(void) {
  load_and_run();
  for (int i = 0; i < 3; i++) CHECK(in_child(gives_expected) == 0);
  gives_expected();
}

static void load_then_fork(void) {
  load();
  CHECK(in_child(gives_expected) == 0);
}

/* Go starts on a thread of its own, and is still at it when dlopen() returns. */
static void right_after_load(void) {
  for (int i = 0; i < 10; i++) CHECK(in_child(load_then_fork) == 0);
}

static void close_all_files(void) {
  for (int file = 3; file < 1024; file++) close(file);
}

static void descend(void) {
  static int generation;
  close_all_files(); /* So that every generation's copy gets the same descriptor. */
  if (++generation % 3 != 0) gives_expected(); /* Some generations only pass the library on. */
  if (generation < 8) CHECK(in_child(descend) == 0);
}

static void fork_of_a_fork(void) {
  load_and_run();
  CHECK(in_child(descend) == 0);
}

static void ignore_signal(int signal_number) {}

static void has_own_handler_and_works(void) {
  CHECK(is_handled_by(SIGINT, ignore_signal));
  char *response = call("agreement", SMALL_JOB, &(hragree_options){.flags = HRAGREE_CATCH_INTERRUPT});
  CHECK(is_result(response));
  CHECK(is_handled_by(SIGINT, ignore_signal));
  gives_expected();
}

static void while_another_thread_is_in_a_call(void) {
  load_and_run();
  handle(SIGINT, ignore_signal);
  background_job job = {.flags = HRAGREE_CATCH_INTERRUPT};
  start_job(&job);
  for (int i = 0; i < 5; i++) CHECK(in_child(has_own_handler_and_works) == 0);
  job.stop = true;
  finish_job(&job);
}

static void *gives_expected_on_thread(void *unused) {
  gives_expected();
  return NULL;
}

static void race_to_the_first_call(void) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, gives_expected_on_thread, NULL);
  usleep(1000);
  CHECK(in_child(gives_expected) == 0);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
}

static void while_the_child_starts_its_engine(void) {
  load_and_run();
  for (int i = 0; i < 3; i++) CHECK(in_child(race_to_the_first_call) == 0);
}

static void shed_everything_then_call(void) {
  close_all_files();
  unsetenv("PATH");
  CHECK(chdir("/") == 0);
  gives_expected();
}

static void as_a_daemon(void) {
  load_and_run();
  CHECK(in_child(shed_everything_then_call) == 0);
}

static void after_an_upgrade_replaced_the_file(void) {
  CHECK(link(library_path, "installed.so") == 0);
  library_path = "./installed.so";
  load_and_run();
  CHECK(unlink(library_path) == 0 && creat(library_path, 0755) >= 0);
  CHECK(in_child(gives_expected) == 0);
}

static void fail_then_recover(void) {
  struct rlimit usual;
  getrlimit(RLIMIT_NOFILE, &usual);
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
  char *response = run_parallel_job();
  CHECK(is_error(response, "unavailable") && strstr(response, "forked"));
  setrlimit(RLIMIT_NOFILE, &usual);
  gives_expected();
}

static void without_descriptors_fails_at_once(void) {
  load_and_run();
  CHECK(in_child(fail_then_recover) == 0);
}

const scenario scenarios[] = {
    SCENARIO(after_a_call),
    SCENARIO(right_after_load),
    SCENARIO(fork_of_a_fork),
    SCENARIO(while_another_thread_is_in_a_call),
    SCENARIO(while_the_child_starts_its_engine),
    SCENARIO(as_a_daemon),
    SCENARIO(after_an_upgrade_replaced_the_file),
    SCENARIO(without_descriptors_fails_at_once),
    {0},
};
