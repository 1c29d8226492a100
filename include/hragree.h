/* hragree: agreement between raters. JSON in, JSON out; docs/json.md lists the keys. */
#ifndef HRAGREE_H
#define HRAGREE_H

#include <stddef.h>

#ifndef HRAGREE_API
#define HRAGREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes that a request or a response refers to by their position in a list. */
typedef struct hragree_buffer {
  const void *data;
  size_t size;
} hragree_buffer;

/* Called on the calling thread, about every 50 ms, with the share of the work that is done.
 * A result other than 0 cancels the call. It must return: no longjmp, no exception. */
typedef int (*hragree_progress_fn)(double fraction, void *context);

/* Return columns as buffers, not as JSON arrays. */
#define HRAGREE_RETURN_BUFFERS 1u
/* Stop at SIGINT, then raise it again under the host's own handler. */
#define HRAGREE_CATCH_INTERRUPT 2u

/* The caller owns all of it. The engine keeps nothing after the call. Zero means "none". */
typedef struct hragree_options {
  const hragree_buffer *buffers;
  size_t buffer_count;
  hragree_progress_fn progress;
  void *progress_context;
  unsigned flags;
} hragree_options;

/* Runs an operation. `options` may be NULL. Release the response with hragree_free(). */
HRAGREE_API char *hragree_call(const char *operation, const char *request_json,
                               const hragree_options *options);

HRAGREE_API char *hragree_agreement(const char *request_json);
HRAGREE_API char *hragree_extract_agreement(const char *request_json);

/* The buffers of a response, 8-byte aligned. They live until the response is released. */
HRAGREE_API const hragree_buffer *hragree_response_buffers(const char *response, size_t *count);

HRAGREE_API void hragree_free(char *response);

/* Static text; never release it. */
HRAGREE_API const char *hragree_version(void);

#ifdef __cplusplus
}
#endif

#endif
