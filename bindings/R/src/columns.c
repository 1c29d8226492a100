/* Turns a returned column into an R vector. A column is its JSON description as a list, with raw
 * vectors in place of the buffer numbers. */
#include "glue.h"

#include <R_ext/Altrep.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>

/* Making R's texts costs more than the statistics, so longer columns wait for their first use. */
#define MOST_EAGER_TEXTS 1000

static SEXP member(SEXP column, const char *name) {
  SEXP names = Rf_getAttrib(column, R_NamesSymbol);
  for (R_xlen_t i = 0; i < XLENGTH(column); i++)
    if (!strcmp(CHAR(STRING_ELT(names, i)), name)) return VECTOR_ELT(column, i);
  return R_NilValue;
}

static R_xlen_t length_of(SEXP column) { return Rf_asReal(member(column, "length")); }

static int has_type(SEXP column, const char *type) {
  return !strcmp(CHAR(Rf_asChar(member(column, "type"))), type);
}

static SEXP read_texts(SEXP column) {
  R_xlen_t length = length_of(column);
  const char *cells = (const char *)RAW(member(column, "buffer"));
  SEXP texts = PROTECT(Rf_allocVector(STRSXP, length));
  if (has_type(column, "utf8")) {
    const int64_t *ends = (const int64_t *)RAW(member(column, "offsets"));
    for (R_xlen_t i = 0; i < length; i++) {
      int size = ends[i + 1] - ends[i];
      SET_STRING_ELT(texts, i, size ? Rf_mkCharLenCE(cells + ends[i], size, CE_UTF8) : NA_STRING);
    }
  } else {
    SEXP dictionary = PROTECT(read_texts(member(column, "dictionary")));
    int narrow = has_type(column, "i8");
    for (R_xlen_t i = 0; i < length; i++) {
      int code = narrow ? ((const int8_t *)cells)[i] : ((const int32_t *)cells)[i];
      SET_STRING_ELT(texts, i, code < 0 ? NA_STRING : STRING_ELT(dictionary, code));
    }
    UNPROTECT(1);
  }
  UNPROTECT(1);
  return texts;
}

static SEXP read_counts(const int64_t *cells, R_xlen_t length) {
  int fit = 1;
  for (R_xlen_t i = 0; i < length; i++) fit &= cells[i] >= -INT_MAX && cells[i] <= INT_MAX;
  SEXP counts = Rf_allocVector(fit ? INTSXP : REALSXP, length);
  if (fit)
    for (int *out = INTEGER(counts); length--;) *out++ = *cells++;
  else
    for (double *out = REAL(counts); length--;) *out++ = *cells++;
  return counts;
}

static SEXP read_doubles(const double *cells, R_xlen_t length) {
  SEXP numbers = Rf_allocVector(REALSXP, length);
  for (double *out = REAL(numbers); length--; cells++) *out++ = ISNAN(*cells) ? NA_REAL : *cells;
  return numbers;
}

/* data1 is the column until first use; from then on data2 is the character vector. There is no
 * method for serialising, so saveRDS() writes an ordinary vector that opens without hragree. */
static R_altrep_class_t lazy_texts;

/* A withheld column has only its length and a function that fetches its texts. */
static SEXP fetched(SEXP column) {
  SEXP fetch = member(column, "fetch");
  if (Rf_isNull(fetch)) return R_NilValue;
  SEXP texts = Rf_eval(PROTECT(Rf_lang1(fetch)), R_BaseEnv);
  UNPROTECT(1);
  if (TYPEOF(texts) != STRSXP || XLENGTH(texts) != length_of(column))
    Rf_error("A withheld column came back in another form.");
  return texts;
}

static SEXP in_full(SEXP x) {
  if (Rf_isNull(R_altrep_data2(x))) {
    PROTECT(x);
    SEXP texts = PROTECT(fetched(R_altrep_data1(x)));
    if (Rf_isNull(texts))
      texts = read_texts(R_altrep_data1(x));
    else if (R_altrep_inherits(texts, lazy_texts))
      texts = read_texts(R_altrep_data1(texts));
    else
      texts = Rf_duplicate(texts);
    R_set_altrep_data2(x, texts);
    UNPROTECT(2);
    R_set_altrep_data1(x, R_NilValue);
  }
  return R_altrep_data2(x);
}

static R_xlen_t lazy_length(SEXP x) {
  return Rf_isNull(R_altrep_data2(x)) ? length_of(R_altrep_data1(x)) : XLENGTH(R_altrep_data2(x));
}

static void *lazy_cells(SEXP x, Rboolean writable) {
  (void)writable;
  return (void *)STRING_PTR_RO(in_full(x));
}

static SEXP lazy_cell(SEXP x, R_xlen_t i) { return STRING_ELT(in_full(x), i); }

static void set_lazy_cell(SEXP x, R_xlen_t i, SEXP text) {
  PROTECT(text);
  SET_STRING_ELT(in_full(x), i, text);
  UNPROTECT(1);
}

void register_lazy_texts(DllInfo *dll) {
  lazy_texts = R_make_altstring_class("lazy_texts", "hragree", dll);
  R_set_altrep_Length_method(lazy_texts, lazy_length);
  R_set_altvec_Dataptr_method(lazy_texts, lazy_cells);
  R_set_altstring_Elt_method(lazy_texts, lazy_cell);
  R_set_altstring_Set_elt_method(lazy_texts, set_lazy_cell);
}

SEXP defer_texts(SEXP column) { return R_new_altrep(lazy_texts, column, R_NilValue); }

SEXP read_column(SEXP column) {
  R_xlen_t length = length_of(column);
  if (has_type(column, "utf8") || !Rf_isNull(member(column, "dictionary")))
    return length > MOST_EAGER_TEXTS ? defer_texts(column) : read_texts(column);
  const void *cells = RAW(member(column, "buffer"));
  if (has_type(column, "f64")) return read_doubles(cells, length);
  if (has_type(column, "i64")) return read_counts(cells, length);
  SEXP integers = Rf_allocVector(INTSXP, length);
  if (length) memcpy(INTEGER(integers), cells, length * sizeof(int));
  return integers;
}

/* The column behind texts that nobody has used, which can go back as it came; else NULL. */
SEXP unread_column(SEXP texts) {
  if (!R_altrep_inherits(texts, lazy_texts) || !Rf_isNull(R_altrep_data2(texts))) return R_NilValue;
  SEXP withheld = fetched(R_altrep_data1(texts));
  return Rf_isNull(withheld) ? R_altrep_data1(texts) : unread_column(withheld);
}
