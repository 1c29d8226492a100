/* Writes the tree that R/encode.R builds as JSON with attached buffers.
 *
 *   NULL, class "json_null"    null
 *   named list, other list     object, array
 *   vector of one, any other   scalar, array
 *   raw vector                 attached whole; its buffer number is written
 *   list of class "span"       (vector, start, length): that memory is attached
 */
#include "glue.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *grown(const void *old, size_t used, size_t room) {
  void *fresh = R_alloc(room, 1);
  return used ? memcpy(fresh, old, used) : fresh;
}

static void put_bytes(request *out, const char *bytes, size_t size) {
  if (out->json_size + size > out->json_room) {
    out->json_room = 2 * (out->json_size + size) + 1024;
    out->json = grown(out->json, out->json_size, out->json_room);
  }
  memcpy(out->json + out->json_size, bytes, size);
  out->json_size += size;
}

static void put(request *out, const char *text) { put_bytes(out, text, strlen(text)); }

static void put_text(request *out, const char *text) {
  put(out, "\"");
  for (; *text; text++) {
    char escape[8];
    if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
      put_bytes(out, escape, snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text));
    else
      put_bytes(out, text, 1);
  }
  put(out, "\"");
}

static void put_integer(request *out, long long number) {
  char digits[24];
  put_bytes(out, digits, snprintf(digits, sizeof digits, "%lld", number));
}

static void put_double(request *out, double number) {
  if (!R_FINITE(number)) {
    put_text(out, number > 0 ? "Inf" : "-Inf");
    return;
  }
  if (number >= -0x1p63 && number < 0x1p63 && number == (long long)number) {
    put_integer(out, number);
    return;
  }
  /* 15 digits where they are exact, so that a message quotes 1.1 as it was typed. */
  char digits[32];
  snprintf(digits, sizeof digits, "%.15g", number);
  if (strtod(digits, NULL) != number) snprintf(digits, sizeof digits, "%.17g", number);
  put(out, digits);
}

/* Writes nothing, and returns 0, for an NA. */
static int put_cell(request *out, SEXP x, R_xlen_t i) {
  if (TYPEOF(x) == STRSXP) {
    if (STRING_ELT(x, i) == NA_STRING) return 0;
    put_text(out, utf8_of(STRING_ELT(x, i)));
  } else if (TYPEOF(x) == LGLSXP) {
    if (LOGICAL_ELT(x, i) == NA_LOGICAL) return 0;
    put(out, LOGICAL_ELT(x, i) ? "true" : "false");
  } else if (TYPEOF(x) == INTSXP) {
    if (INTEGER_ELT(x, i) == NA_INTEGER) return 0;
    put_integer(out, INTEGER_ELT(x, i));
  } else if (Rf_inherits(x, "integer64")) {
    int64_t bits;
    memcpy(&bits, REAL(x) + i, sizeof bits);
    if (bits == INT64_MIN) return 0;
    put_integer(out, bits);
  } else {
    if (ISNAN(REAL_ELT(x, i))) return 0;
    put_double(out, REAL_ELT(x, i));
  }
  return 1;
}

static void put_cells(request *out, SEXP x) {
  put(out, "[");
  for (R_xlen_t i = 0; i < XLENGTH(x); i++) {
    if (i) put(out, ",");
    if (!put_cell(out, x, i)) put(out, "null");
  }
  put(out, "]");
}

static void put_buffer(request *out, const void *data, size_t size) {
  if (out->buffer_count == out->buffer_room) {
    out->buffer_room = 2 * out->buffer_room + 16;
    out->buffers = grown(out->buffers, out->buffer_count * sizeof(hragree_buffer),
                         out->buffer_room * sizeof(hragree_buffer));
  }
  put_integer(out, out->buffer_count);
  out->buffers[out->buffer_count++] = (hragree_buffer){size ? data : NULL, size};
}

static hragree_buffer memory_of(SEXP span) {
  SEXP x = VECTOR_ELT(span, 0);
  size_t start = Rf_asReal(VECTOR_ELT(span, 1)), length = Rf_asReal(VECTOR_ELT(span, 2));
  size_t cell = TYPEOF(x) == REALSXP ? sizeof(double) : sizeof(int);
  if (start + length > (size_t)XLENGTH(x)) Rf_error("A vector is shorter than it claims to be.");
  return (hragree_buffer){(const char *)DATAPTR_RO(x) + start * cell, length * cell};
}

static void put_span(request *out, SEXP span) {
  hragree_buffer memory = memory_of(span);
  put_buffer(out, memory.data, memory.size);
}

static void put_value(request *out, SEXP x);

static void put_list(request *out, SEXP x) {
  R_CheckStack();
  SEXP names = PROTECT(Rf_getAttrib(x, R_NamesSymbol));
  put(out, Rf_isNull(names) ? "[" : "{");
  for (R_xlen_t i = 0; i < XLENGTH(x); i++) {
    if (i) put(out, ",");
    if (!Rf_isNull(names)) {
      put_text(out, utf8_of(STRING_ELT(names, i)));
      put(out, ":");
    }
    put_value(out, VECTOR_ELT(x, i));
  }
  put(out, Rf_isNull(names) ? "]" : "}");
  UNPROTECT(1);
}

static void put_value(request *out, SEXP x) {
  if (Rf_isNull(x) || Rf_inherits(x, "json_null"))
    put(out, "null");
  else if (TYPEOF(x) == RAWSXP)
    put_buffer(out, RAW(x), XLENGTH(x));
  else if (TYPEOF(x) == VECSXP && Rf_inherits(x, "span"))
    put_span(out, x);
  else if (TYPEOF(x) == VECSXP)
    put_list(out, x);
  else if (XLENGTH(x) != 1)
    put_cells(out, x);
  else if (!put_cell(out, x, 0))
    put(out, "{\"shape\":\"na\"}");
}

request write_request(SEXP tree) {
  request out = {0};
  put_value(&out, tree);
  put_bytes(&out, "", 1);
  return out;
}

/* The tree with a copy in the place of each span, since data.table changes vectors in place. */
SEXP copy_spans(SEXP tree) {
  if (TYPEOF(tree) != VECSXP) return tree;
  if (Rf_inherits(tree, "span")) {
    hragree_buffer memory = memory_of(tree);
    SEXP bytes = Rf_allocVector(RAWSXP, memory.size);
    if (memory.size) memcpy(RAW(bytes), memory.data, memory.size);
    return bytes;
  }
  R_CheckStack();
  SEXP copy = PROTECT(Rf_shallow_duplicate(tree));
  for (R_xlen_t i = 0; i < XLENGTH(copy); i++)
    SET_VECTOR_ELT(copy, i, copy_spans(VECTOR_ELT(tree, i)));
  UNPROTECT(1);
  return copy;
}
