/* The entry points, and the checks on their pointers. */
#include "internal.h"

#include <stdint.h>

/* scripts/build-shared.sh defines it. */
#ifndef HRAGREE_VERSION
#define HRAGREE_VERSION unversioned
#endif
#define QUOTED(text) #text
#define EXPANDED_AND_QUOTED(macro) QUOTED(macro)

/* An error response, or NULL if Go can take the options as they are. */
static char *refuse_options(const hragree_options *options) {
  if (options->flags & ~(HRAGREE_RETURN_BUFFERS | HRAGREE_CATCH_INTERRUPT))
    return ERROR_RESPONSE("bad_request", "`flags` holds an unknown flag. Start from zeroed options.");
  if (options->buffer_count > 0 && !options->buffers)
    return ERROR_RESPONSE("bad_request", "`buffers` is NULL, but `buffer_count` is not 0.");
  if (options->buffer_count > PTRDIFF_MAX / sizeof(hragree_buffer))
    return ERROR_RESPONSE("bad_request", "`buffer_count` is more than memory can hold.");
  for (size_t i = 0; i < options->buffer_count; i++) {
    hragree_buffer buffer = options->buffers[i];
    if (buffer.size > 0 && !buffer.data)
      return ERROR_RESPONSE("bad_request", "A buffer's `data` is NULL, but its `size` is not 0.");
    if (buffer.size > PTRDIFF_MAX || buffer.size > UINTPTR_MAX - (uintptr_t)buffer.data)
      return ERROR_RESPONSE("bad_request", "A buffer's `size` is more than memory can hold.");
  }
  return NULL;
}

char *hragree_call(const char *operation, const char *request_json, const hragree_options *options) {
  static const hragree_options none;
  if (!operation)
    return ERROR_RESPONSE("bad_request", "`operation` is NULL. Pass the name of an operation.");
  if (!request_json)
    return ERROR_RESPONSE("bad_request", "`request_json` is NULL. Pass a JSON object.");
  if (!options) options = &none;
  char *refusal = refuse_options(options);
  if (refusal) return refusal;
  if (options->flags & HRAGREE_CATCH_INTERRUPT)
    return call_catching_interrupt(operation, request_json, options);
  return call_in_this_process(operation, request_json, options);
}

char *hragree_agreement(const char *request_json) {
  return hragree_call("agreement", request_json, NULL);
}

char *hragree_extract_agreement(const char *request_json) {
  return hragree_call("extract_agreement", request_json, NULL);
}

const char *hragree_version(void) { return EXPANDED_AND_QUOTED(HRAGREE_VERSION); }
