/* Packs a character vector as codes into a UTF-8 dictionary. */
#include "glue.h"

#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A table of this size stays in the processor's cache. */
#define MOST_SLOT_BITS 18
#define FETCH_AHEAD 16
#define CACHE_LINE 64

/* In these locales R's translation would spell what it cannot read as "<e9>": a new label, where
 * there should be UTF-8 or the engine's error. */
static int native_is_utf8(void) {
  const char *locale = setlocale(LC_CTYPE, NULL);
  return !strcmp(locale, "C") || !strcmp(locale, "POSIX") || strstr(locale, "UTF") ||
         strstr(locale, "utf");
}

static const char *utf8_in_locale(SEXP text, int utf8_locale) {
  cetype_t encoding = Rf_getCharCE(text);
  int translate = encoding == CE_LATIN1 || (encoding == CE_NATIVE && !utf8_locale);
  return translate ? Rf_translateCharUTF8(text) : CHAR(text);
}

const char *utf8_of(SEXP text) { return utf8_in_locale(text, native_is_utf8()); }

/* The texts that have been seen. It is not R's memory, which would bring on garbage collections. */
typedef struct {
  int bits, *slots; /* A slot holds a code + 1. */
  SEXP *listed;
} seen_texts;

static int *slot_of(SEXP text, seen_texts seen) {
  size_t slot = (uint64_t)(uintptr_t)text * UINT64_C(0x9E3779B97F4A7C15) >> (64 - seen.bits);
  while (seen.slots[slot] && seen.listed[seen.slots[slot] - 1] != text)
    slot = (slot + 1) & ((1u << seen.bits) - 1);
  return seen.slots + slot;
}

static void resize(seen_texts *seen, int bits, int count) {
  free(seen->slots);
  seen->bits = bits;
  if (!(seen->slots = calloc((size_t)1 << bits, sizeof(int))) || !seen->listed) {
    free(seen->slots);
    free(seen->listed);
    Rf_error("There is no memory left for reading a character vector.");
  }
  for (int code = 0; code < count; code++) *slot_of(seen->listed[code], *seen) = code + 1;
}

/* R keeps one copy of each text, so addresses tell cells apart and no text is read here. The table
 * grows when it is a quarter full, unless next to nothing repeats. After that, new texts get a code
 * but are not remembered: the engine merges repeats. */
static int code_cells(const SEXP *cells, int length, int *codes) {
  int bits = 4, count = 0, room = length < 1 << MOST_SLOT_BITS ? length + 1 : 1 << MOST_SLOT_BITS;
  while (bits < 14 && (1 << bits) / 4 < length) bits++;
  seen_texts seen = {.listed = malloc(room * sizeof(SEXP))};
  resize(&seen, bits, 0);
  for (int i = 0; i < length; i++) {
    int *slot = slot_of(cells[i], seen), most = (1 << seen.bits) / 4;
    codes[i] = *slot ? *slot - 1 : count;
    if (*slot || ++count > most) continue;
    seen.listed[count - 1] = cells[i];
    *slot = count;
    if (count == most && seen.bits < MOST_SLOT_BITS && i - count > count / 64)
      resize(&seen, seen.bits + 2, count);
  }
  free(seen.slots);
  free(seen.listed);
  return count;
}

/* Returns three raw vectors: 32-bit codes, the dictionary's bytes and its 64-bit offsets. */
SEXP pack_texts(SEXP texts, SEXP start, SEXP length) {
  R_xlen_t first = Rf_asReal(start);
  int rows = Rf_asInteger(length), utf8_locale = native_is_utf8();
  if (rows < 0 || first + rows > XLENGTH(texts)) Rf_error("A vector has an unusable length.");
  SEXP packed = PROTECT(Rf_allocVector(VECSXP, 3));
  const SEXP *cells = STRING_PTR_RO(texts) + first;
  int *codes = (int *)RAW(SET_VECTOR_ELT(packed, 0, Rf_allocVector(RAWSXP, rows * sizeof(int))));
  int count = code_cells(cells, rows, codes);

  SEXP offsets = SET_VECTOR_ELT(packed, 2, Rf_allocVector(RAWSXP, (count + 1) * sizeof(int64_t)));
  int64_t *ends = (int64_t *)RAW(offsets);
  const void **firsts = (const void **)R_alloc(count, sizeof(void *));
  for (int i = 0, code = 0; code < count; i++) {
    firsts[code] = cells[i];
    code += codes[i] == code;
  }
  ends[0] = 0;
  for (int i = 0; i < count; i++) {
    /* The texts lie all over R's heap. */
    if (i + FETCH_AHEAD < count) {
      __builtin_prefetch(firsts[i + FETCH_AHEAD]);
      __builtin_prefetch((const char *)firsts[i + FETCH_AHEAD] + CACHE_LINE);
    }
    firsts[i] = firsts[i] == NA_STRING ? "" : utf8_in_locale((SEXP)firsts[i], utf8_locale);
    ends[i + 1] = ends[i] + strlen(firsts[i]);
  }

  Rbyte *bytes = RAW(SET_VECTOR_ELT(packed, 1, Rf_allocVector(RAWSXP, ends[count])));
  for (int i = 0; i < count; i++) memcpy(bytes + ends[i], firsts[i], ends[i + 1] - ends[i]);
  UNPROTECT(1);
  return packed;
}
