/* What the C hosts share. A host is a list of scenarios; each runs in a process of its own:
 *
 *   host                     lists the scenarios
 *   host SCENARIO LIBRARY    runs one, and exits with 0 if it passed
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <hragree.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition)                                                                           \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition);                     \
      _exit(1);                                                                                    \
    }                                                                                              \
  } while (0)

#define SMALL_JOB "{\"x\": [1, 2, 2, 1], \"y\": [1, 2, 1, 1], \"B\": 0}"

typedef struct {
  const char *name;
  void (*run)(void);
} scenario;

#define SCENARIO(function) {#function, function}

/* Each host defines its list, and ends it with {0}. */
extern const scenario scenarios[];

extern const char *library_path;
extern __typeof__(hragree_call) *call;
extern __typeof__(hragree_free) *release;

/* Loads the library and sets the two functions above. Returns its handle. */
void *load(void);

/* A job of some milliseconds that uses the engine's workers. Returns the response. */
char *run_parallel_job(void);

/* A job of minutes, for cancelling. Returns whether it was cancelled. */
bool run_endless_job(unsigned flags, hragree_progress_fn progress, void *context);

/* An endless job on a thread of its own. Starting returns once the thread is inside the engine, and
 * finishing waits until the job has been cancelled, by setting `stop` or in another way. */
typedef struct {
  unsigned flags;
  atomic_bool stop, inside;
  pthread_t thread;
} background_job;
void start_job(background_job *job);
void finish_job(background_job *job);

bool is_result(const char *response);
bool is_error(const char *response, const char *code);

/* Runs `body` in a forked child that then exits with 0, and returns the status from waitpid(). */
int in_child(void (*body)(void));

/* Installs a handler without SA_ONSTACK, as R does. */
void handle(int signal_number, void (*handler)(int));
bool is_handled_by(int signal_number, void (*handler)(int));
