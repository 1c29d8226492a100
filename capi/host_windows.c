/* Windows has no fork(), and runs Ctrl-C handlers on a thread of their own, so little is needed. */
#include "internal.h"

#include <windows.h>

#include "_cgo_export.h"

static volatile LONG caught;

typedef struct {
  const hragree_options *options;
  LONG caught_before;
} running_call;

static BOOL WINAPI count_interrupt(DWORD event) {
  if (event == CTRL_C_EVENT) InterlockedIncrement(&caught);
  return FALSE; /* The host's handler is next. */
}

__attribute__((constructor)) static void never_unload(void) {
  HMODULE self;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     (LPCWSTR)&caught, &self);
}

void restore_file_limit(void) {}

int report_progress(void *context, double fraction) {
  const running_call *call = context;
  const hragree_options *options = call->options;
  return (options->flags & HRAGREE_CATCH_INTERRUPT && caught != call->caught_before) ||
         (options->progress && options->progress(fraction, options->progress_context));
}

char *call_in_this_process(const char *operation, const char *request,
                           const hragree_options *options) {
  running_call call = {options, caught};
  /* Not getenv(): the host may use another C runtime, with its own copy of the environment. */
  char threads[64];
  DWORD length = GetEnvironmentVariableA("HRAGREE_THREADS", threads, sizeof threads);
  return goCall((char *)operation, (char *)request, (hragree_options *)options,
                length > 0 && length < sizeof threads ? threads : NULL, &call);
}

char *call_catching_interrupt(const char *operation, const char *request,
                              const hragree_options *options) {
  SetConsoleCtrlHandler(count_interrupt, TRUE);
  char *response = call_in_this_process(operation, request, options);
  SetConsoleCtrlHandler(count_interrupt, FALSE);
  return response;
}
