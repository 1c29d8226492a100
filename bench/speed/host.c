/* One measurement in C, with plain JSON both ways. Prints the response and its figures as JSON.
 *
 *   host OPERATION REQUEST_FILE BUDGET FEWEST SLOW    the last three as in timing.py
 */
#define _POSIX_C_SOURCE 200809L
#include <hragree.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_REPEATS = 100000 };

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static void need(int holds, const char *what) {
  if (holds) return;
  perror(what);
  exit(1);
}

static char *read_file(const char *path) {
  char *text = NULL;
  size_t size = 0;
  FILE *file = fopen(path, "r");
  need(file && getdelim(&text, &size, '\0', file) > 0, path);
  fclose(file);
  return text;
}

/* `format` reads one line of /proc/self/status. */
static long memory(const char *format) {
  char line[256];
  long kibibytes = 0;
  FILE *status = fopen("/proc/self/status", "r");
  need(status != NULL, "/proc/self/status");
  while (fgets(line, sizeof line, status) && sscanf(line, format, &kibibytes) != 1) continue;
  fclose(status);
  return 1024 * kibibytes;
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

static double median_seconds(const char *operation, const char *request, double budget, int fewest) {
  static double times[MOST_REPEATS];
  int count = 0;
  for (double end = now() + budget; count < fewest || (count < MOST_REPEATS && now() < end);) {
    double start = now();
    hragree_free(hragree_call(operation, request, NULL));
    times[count++] = now() - start;
  }
  qsort(times, (size_t)count, sizeof *times, ascending);
  return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

int main(int argc, char **argv) {
  if (argc != 6) {
    fputs("usage: host OPERATION REQUEST_FILE BUDGET FEWEST SLOW\n", stderr);
    return 2;
  }
  char *request = read_file(argv[2]);
  long loaded = memory("VmRSS: %ld");
  double start = now();
  char *response = hragree_call(argv[1], request, NULL);
  double seconds = now() - start;
  long peak = memory("VmHWM: %ld");
  printf("{\"loaded\": %ld, \"peak\": %ld, \"response\": ", loaded, peak);
  fputs(response, stdout);
  hragree_free(response);
  if (seconds < atof(argv[5])) seconds = median_seconds(argv[1], request, atof(argv[3]), atoi(argv[4]));
  printf(", \"seconds\": %.9g}\n", seconds);
  free(request);
  return 0;
}
