/* Both main functions from C99, on synthetic labels. Prints one line of JSON for each.
 *
 *   cc -std=c99 agreement.c $(pkg-config --cflags --libs hragree) -o agreement
 */
#include <hragree.h>
#include <stdio.h>
#include <string.h>

/* Prints and releases a response. Returns 1 if it was an error. */
static int show(char *response) {
  int failed = strncmp(response, "{\"error\"", 8) == 0;
  fprintf(failed ? stderr : stdout, "%s\n", response);
  hragree_free(response);
  return failed;
}

int main(void) {
  const char *labels = "{\"x\": [\"yes\", \"yes\", \"yes\", \"no\", \"no\", \"no\", \"no\", \"yes\"],"
                       " \"y\": [\"yes\", \"yes\", \"no\",  \"no\", \"no\", \"no\", \"yes\", \"yes\"]}";
  const char *tables =
      "{\"x\": {\"document\": [\"a\", \"b\", \"c\", \"d\"], \"arms\": [2, 3, 2, 4]},"
      " \"y\": {\"document\": [\"d\", \"c\", \"b\", \"a\"], \"arms\": [4, 2, 2, 2]},"
      " \"fields\": [\"arms\"], \"by\": \"document\"}";

  printf("hragree %s\n", hragree_version());
  return show(hragree_agreement(labels)) || show(hragree_extract_agreement(tables));
}
