/* hragree: how well raters agree. C99 and C++17.
 *
 *   char *response = hragree_agreement("{\"x\": [1, 2, 2], \"y\": [1, 2, 1]}");
 *   puts(response);
 *   hragree_free(response);
 *
 * A request is a JSON object in UTF-8; docs/json.md lists the operations and their keys. A response
 * is JSON text in UTF-8 that ends with a zero byte. It is never NULL, and is one of
 *
 *   {"result": ...}
 *   {"error": {"code": "...", "message": "..."}}
 *
 * There is nothing to set up or shut down. Any thread may call any function at any time, except
 * from a signal handler. On Linux so may a forked child. The library stays loaded until the process
 * ends. docs/hosts.md says what it does with threads, signals and fork().
 */
#ifndef HRAGREE_H
#define HRAGREE_H

#include <stddef.h>

/* Marks the public functions. Only the library's own build defines it. */
#ifndef HRAGREE_API
#define HRAGREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes that a request or a response refers to by their position in a list. `data` may be NULL only
 * if `size` is 0. */
typedef struct hragree_buffer {
  const void *data;
  size_t size;
} hragree_buffer;

/* Called on the calling thread, about every 50 ms, with the share of the work that is done (0 to 1)
 * and the options' `progress_context`. A short call may end without it. A result other than 0
 * cancels the call, which then answers with the error code "cancelled".
 * It must return, in the same process: no longjmp, no exception. It may call the library. */
typedef int (*hragree_progress_fn)(double fraction, void *context);

/* Return columns as buffers, not as JSON arrays. See hragree_response_buffers(). */
#define HRAGREE_RETURN_BUFFERS 1u

/* Let SIGINT (Ctrl-C) cancel the call. The host's handler is set aside for the length of the call,
 * and gets the signal before a cancelled call returns; it must return or end the process. One signal
 * cancels every running call that has this flag. Without a handler the flag does nothing: an ignored
 * SIGINT stays ignored, and the default action still ends the process. */
#define HRAGREE_CATCH_INTERRUPT 2u

/* Start from all zeros, which means "none". The caller owns all of it, and must not change it or the
 * buffers during the call. The library never writes to them, and keeps nothing afterwards. */
typedef struct hragree_options {
  const hragree_buffer *buffers; /* What the request's "buffer" numbers refer to. */
  size_t buffer_count;
  hragree_progress_fn progress;
  void *progress_context;
  unsigned flags; /* The HRAGREE_* flags above, joined with |. An unknown flag is an error. */
} hragree_options;

/* Runs an operation, such as "agreement", "icc" or "render". `options` may be NULL; a NULL operation
 * or request gets an error response. The caller owns the response: release it with hragree_free(). */
HRAGREE_API char *hragree_call(const char *operation, const char *request_json,
                               const hragree_options *options);

/* hragree_call("agreement", request_json, NULL): agreement on labels. */
HRAGREE_API char *hragree_agreement(const char *request_json);

/* hragree_call("extract_agreement", request_json, NULL): agreement between two extracted tables. */
HRAGREE_API char *hragree_extract_agreement(const char *request_json);

/* The buffers that a response refers to, each 8-byte aligned, or NULL if it has none or is NULL.
 * Their number is stored in `*count` unless `count` is NULL. The response owns them: they live until
 * it is released. */
HRAGREE_API const hragree_buffer *hragree_response_buffers(const char *response, size_t *count);

/* Releases a response with its buffers. Pass the pointer that the library returned, once, and never
 * to free(). NULL is allowed. */
HRAGREE_API void hragree_free(char *response);

/* The library's version as "major.minor.patch". Static text; never release it. */
HRAGREE_API const char *hragree_version(void);

#ifdef __cplusplus
}
#endif

#endif
