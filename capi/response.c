/* A response is one allocation: header, JSON text, list of buffers, their bytes. The host holds a
 * pointer to the text. Nothing here enters Go, so it works in any process. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8 };

typedef struct {
  hragree_buffer *buffers;
  size_t buffer_count;
  char *unused; /* Where the next buffer goes. */
} header;

/* The one response that needs no memory. */
static char out_of_memory[] = ERROR_JSON("too_large", "There is not enough memory for the response.");

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static header *header_of(const char *response) {
  return response && response != out_of_memory ? (header *)response - 1 : NULL;
}

char *response_new(const char *json, size_t json_size, size_t buffer_count, size_t buffer_bytes) {
  size_t list_start = aligned(sizeof(header) + json_size + 1);
  size_t bytes_start = list_start + buffer_count * sizeof(hragree_buffer);
  char *block = malloc(bytes_start + buffer_bytes + buffer_count * (ALIGNMENT - 1));
  if (!block) return out_of_memory;
  *(header *)block = (header){(hragree_buffer *)(block + list_start), 0, block + bytes_start};
  char *response = block + sizeof(header);
  memcpy(response, json, json_size);
  response[json_size] = '\0';
  return response;
}

void *response_add_buffer(char *response, size_t size) {
  header *head = header_of(response);
  if (!head) return NULL;
  char *place = head->unused;
  head->buffers[head->buffer_count++] = (hragree_buffer){place, size};
  head->unused += aligned(size);
  return place;
}

const hragree_buffer *hragree_response_buffers(const char *response, size_t *count) {
  const header *head = header_of(response);
  size_t buffer_count = head ? head->buffer_count : 0;
  if (count) *count = buffer_count;
  return buffer_count > 0 ? head->buffers : NULL;
}

void response_free(char *response) { free(header_of(response)); }

void hragree_free(char *response) { response_free(response); }
