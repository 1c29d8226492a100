/* Packs a character vector as codes into a UTF-8 dictionary. */
#include "glue.h"

#include <locale.h>
#include <stdint.h>
#include <string.h>

/* A table of this size stays in the processor's cache. */
#define MOST_SLOT_BITS 18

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

/* A slot holds a code + 1. */
static int *slot_of(SEXP text, int *table, int bits, const SEXP *listed) {
  size_t slot = (uint64_t)(uintptr_t)text * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits);
  while (table[slot] && listed[table[slot] - 1] != text) slot = (slot + 1) & ((1u << bits) - 1);
  return table + slot;
}

/* R keeps one copy of each text, so addresses tell cells apart and no text is read here. A table
 * grows when it is a quarter full, unless next to nothing repeats. After that, new texts are
 * listed but not remembered: the engine merges repeats. */
static int code_cells(const SEXP *cells, int length, int *codes, SEXP *listed) {
  int bits = 4, count = 0;
  while (bits < 14 && (1 << bits) / 4 < length) bits++;
  int *table = (int *)S_alloc(1 << bits, sizeof(int));
  for (int i = 0; i < length; i++) {
    int *slot = slot_of(cells[i], table, bits, listed);
    codes[i] = *slot ? *slot - 1 : count;
    if (*slot) continue;
    listed[count++] = cells[i];
    if (count <= (1 << bits) / 4) *slot = count;
    if (count == (1 << bits) / 4 && bits < MOST_SLOT_BITS && i - count > count / 64) {
      bits += 2;
      table = (int *)S_alloc(1 << bits, sizeof(int));
      for (int code = 0; code < count; code++) *slot_of(listed[code], table, bits, listed) = code + 1;
    }
  }
  return count;
}

/* Returns three raw vectors: 32-bit codes, the dictionary's bytes and its 64-bit offsets. */
SEXP pack_texts(SEXP texts, SEXP start, SEXP length) {
  R_xlen_t first = Rf_asReal(start);
  int cells = Rf_asInteger(length), utf8_locale = native_is_utf8();
  if (cells < 0 || first + cells > XLENGTH(texts)) Rf_error("A vector has an unusable length.");
  SEXP packed = PROTECT(Rf_allocVector(VECSXP, 3));

  SEXP codes = SET_VECTOR_ELT(packed, 0, Rf_allocVector(RAWSXP, cells * sizeof(int)));
  SEXP *listed = (SEXP *)R_alloc(cells, sizeof(SEXP));
  int count = code_cells(STRING_PTR_RO(texts) + first, cells, (int *)RAW(codes), listed);

  SEXP offsets = SET_VECTOR_ELT(packed, 2, Rf_allocVector(RAWSXP, (count + 1) * sizeof(int64_t)));
  int64_t *ends = (int64_t *)RAW(offsets);
  const char **utf8 = (const char **)R_alloc(count, sizeof(char *));
  ends[0] = 0;
  for (int i = 0; i < count; i++) {
    utf8[i] = listed[i] == NA_STRING ? "" : utf8_in_locale(listed[i], utf8_locale);
    ends[i + 1] = ends[i] + strlen(utf8[i]);
  }

  Rbyte *bytes = RAW(SET_VECTOR_ELT(packed, 1, Rf_allocVector(RAWSXP, ends[count])));
  for (int i = 0; i < count; i++) memcpy(bytes + ends[i], utf8[i], ends[i + 1] - ends[i]);
  UNPROTECT(1);
  return packed;
}
