/* What the files of the C layer share. A call passes through them in this order:
 * hragree.c (arguments), interrupt.c, fork.c (which engine), signals.c, main.go, response.c. */
#ifndef HRAGREE_INTERNAL_H
#define HRAGREE_INTERNAL_H

#ifdef _WIN32
#define HRAGREE_API __declspec(dllexport)
#else
#define HRAGREE_API __attribute__((visibility("default")))
#endif

#include "hragree.h"

/* Each of these is hragree_call() with checked arguments and options that are not NULL. */
typedef char *call_fn(const char *operation, const char *request, const hragree_options *options);
call_fn call_catching_interrupt, call_in_this_process, call_go;

/* Go calls this at each progress tick, with the `call` that call_go() gave it. 0 means go on. */
int report_progress(void *call, double fraction);

/* Keeps a SIGPROF handler that installs itself again on the signal stack. */
void wrap_profiler(void);

/* Undoes what the Go runtime did to the process while it started. */
void restore_file_limit(void);

/* A response that holds `json` and has room for `buffer_count` buffers of `buffer_bytes` in all. */
char *response_new(const char *json, size_t json_size, size_t buffer_count, size_t buffer_bytes);
/* Where the next buffer goes; NULL if the response is the error for too little memory. */
void *response_add_buffer(char *response, size_t size);
/* hragree_free() under a private name, which no other copy of the library can take over. */
void response_free(char *response);

/* The texts are put in as they are, so they must need no JSON escapes. */
#define ERROR_JSON(code, message) "{\"error\":{\"code\":\"" code "\",\"message\":\"" message "\"}}"
#define ERROR_RESPONSE(code, message)                                                              \
  response_new(ERROR_JSON(code, message), sizeof ERROR_JSON(code, message) - 1, 0, 0)

#endif
