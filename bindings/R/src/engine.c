/* One call of the engine, with progress and interrupts. */
#include "glue.h"

#include <string.h>
#include <time.h>

#include <R_ext/GraphicsEngine.h> /* declares R_interrupts_pending */
#ifdef _WIN32
#include <Rembedded.h> /* declares UserBreak */
#endif

#define QUIET_SECONDS 2
#define BAR_WIDTH 40

static struct {
  char *(*call)(const char *, const char *, const hragree_options *);
  const hragree_buffer *(*response_buffers)(const char *, size_t *);
  void (*release)(char *);
} engine;

SEXP bind_engine(SEXP call, SEXP response_buffers, SEXP release) {
  typedef void (*any_function)(void);
#define BIND(name) engine.name = (__typeof__(engine.name))(any_function)R_ExternalPtrAddrFn(name)
  BIND(call);
  BIND(response_buffers);
  BIND(release);
  return R_NilValue;
}

typedef struct {
  int wanted, drawn;
  double started, fraction;
} progress_bar;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

static void draw_bar(void *context) {
  progress_bar *bar = context;
  char filled[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++) filled[i] = i + 1 <= bar->fraction * BAR_WIDTH ? '=' : ' ';
  REprintf("\r|%s| %3.0f%%", filled, 100 * bar->fraction);
  R_FlushConsole();
  bar->drawn = 1;
}

/* The engine catches SIGINT itself. The flags hold an interrupt that came just before the call, or
 * from a front end that sends no signal. */
static int interrupt_is_pending(void) {
#ifdef _WIN32
  if (UserBreak) return 1;
#endif
  return R_interrupts_pending;
}

/* Go frames lie below this one, so a jump out of the console's code must end here. */
static int on_progress(double fraction, void *context) {
  progress_bar *bar = context;
  bar->fraction = fraction;
  if (interrupt_is_pending()) return 1;
  if (!bar->wanted || seconds_now() - bar->started < QUIET_SECONDS) return 0;
  return !R_ToplevelExec(draw_bar, bar);
}

static SEXP copy_response(void *response) {
  size_t count = 0;
  const hragree_buffer *buffers = engine.response_buffers(response, &count);
  SEXP copy = PROTECT(Rf_allocVector(VECSXP, 2));
  SET_VECTOR_ELT(copy, 0, Rf_ScalarString(Rf_mkCharCE(response, CE_UTF8)));
  SEXP raws = SET_VECTOR_ELT(copy, 1, Rf_allocVector(VECSXP, count));
  for (size_t i = 0; i < count; i++) {
    SEXP raw = SET_VECTOR_ELT(raws, i, Rf_allocVector(RAWSXP, buffers[i].size));
    if (buffers[i].size) memcpy(RAW(raw), buffers[i].data, buffers[i].size);
  }
  UNPROTECT(1);
  return copy;
}

static void release_response(void *response) { engine.release(response); }

/* Returns the response's JSON and its buffers as raw vectors. */
SEXP call_engine(SEXP operation, SEXP tree, SEXP interactive) {
  request sent = write_request(tree);
  progress_bar bar = {.wanted = Rf_asLogical(interactive), .started = seconds_now()};
  hragree_options options = {sent.buffers, sent.buffer_count, on_progress, &bar,
                             HRAGREE_RETURN_BUFFERS | HRAGREE_CATCH_INTERRUPT};
  char *response = engine.call(CHAR(Rf_asChar(operation)), sent.json, &options);
  if (!response) Rf_error("There is no memory left for hragree's answer.");
  SEXP copy = PROTECT(R_ExecWithCleanup(copy_response, response, release_response, response));
  if (bar.drawn) REprintf("\r%*s\r", BAR_WIDTH + (int)strlen("|| 100%"), "");
  R_CheckUserInterrupt();
  UNPROTECT(1);
  return copy;
}
