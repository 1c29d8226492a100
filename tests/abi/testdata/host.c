#include "host.h"

enum { MOST_ITEMS = 100000 };

const char *library_path;
__typeof__(hragree_call) *call;
__typeof__(hragree_free) *release;

static double x[MOST_ITEMS], y[MOST_ITEMS];

void *load(void) {
  void *library = dlopen(library_path, RTLD_NOW);
  CHECK(library);
  call = dlsym(library, "hragree_call");
  release = dlsym(library, "hragree_free");
  return library;
}

/* All items differ, so the work is items times resamples. */
static char *run_job(size_t items, int resamples, hragree_options options) {
  char request[512];
  snprintf(request, sizeof request,
           "{\"x\": {\"shape\": \"column\", \"type\": \"f64\", \"length\": %zu, \"buffer\": 0},"
           " \"y\": {\"shape\": \"column\", \"type\": \"f64\", \"length\": %zu, \"buffer\": 1},"
           " \"level\": \"interval\", \"B\": %d}",
           items, items, resamples);
  hragree_buffer buffers[] = {{x, items * sizeof *x}, {y, items * sizeof *y}};
  options.buffers = buffers;
  options.buffer_count = 2;
  return call("agreement", request, &options);
}

char *run_parallel_job(void) { return run_job(10000, 2000, (hragree_options){0}); }

bool run_endless_job(unsigned flags, hragree_progress_fn progress, void *context) {
  hragree_options options = {.flags = flags, .progress = progress, .progress_context = context};
  char *response = run_job(MOST_ITEMS, 1000000, options);
  bool cancelled = is_error(response, "cancelled");
  release(response);
  return cancelled;
}

static int note_inside(double fraction, void *context) {
  background_job *job = context;
  job->inside = true;
  return job->stop;
}

static void *run_in_background(void *context) {
  background_job *job = context;
  CHECK(run_endless_job(job->flags, note_inside, job));
  return NULL;
}

void start_job(background_job *job) {
  CHECK(pthread_create(&job->thread, NULL, run_in_background, job) == 0);
  while (!job->inside) usleep(1000);
}

void finish_job(background_job *job) { CHECK(pthread_join(job->thread, NULL) == 0); }

bool is_result(const char *response) { return strncmp(response, "{\"result\":", 10) == 0; }

bool is_error(const char *response, const char *code) {
  char start[64];
  int length = snprintf(start, sizeof start, "{\"error\":{\"code\":\"%s\"", code);
  return strncmp(response, start, (size_t)length) == 0;
}

int in_child(void (*body)(void)) {
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    body();
    _exit(0);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child);
  return status;
}

void handle(int signal_number, void (*handler)(int)) {
  struct sigaction action = {.sa_flags = SA_RESTART};
  action.sa_handler = handler;
  CHECK(sigaction(signal_number, &action, NULL) == 0);
}

bool is_handled_by(int signal_number, void (*handler)(int)) {
  struct sigaction action;
  return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == handler;
}

int main(int argc, char **argv) {
  for (int i = 0; i < MOST_ITEMS; i++) {
    x[i] = i + 0.25;
    y[i] = i + (i * 7919 % 1000) * 3.5;
  }
  for (const scenario *each = scenarios; each->name; each++) {
    if (argc != 3) {
      puts(each->name);
    } else if (strcmp(argv[1], each->name) == 0) {
      library_path = argv[2];
      each->run();
      return 0;
    }
  }
  return argc == 3;
}
