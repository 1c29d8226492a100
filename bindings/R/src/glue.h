/* What the files of the R glue share. */
#ifndef HRAGREE_GLUE_H
#define HRAGREE_GLUE_H

#define R_NO_REMAP
#include <R.h>
#include <R_ext/Rdynload.h>
#include <Rinternals.h>

#include "hragree.h"

/* All of it is R_alloc memory or R's own vectors, so an R error leaks nothing. */
typedef struct {
  char *json;
  size_t json_size, json_room;
  hragree_buffer *buffers;
  size_t buffer_count, buffer_room;
} request;

/* request.c */
request write_request(SEXP tree);
SEXP copy_spans(SEXP tree);

/* texts.c */
const char *utf8_of(SEXP text);
SEXP pack_texts(SEXP texts, SEXP start, SEXP length);

/* columns.c */
void register_lazy_texts(DllInfo *dll);
SEXP defer_texts(SEXP column);
SEXP read_column(SEXP column);
SEXP unread_column(SEXP texts);

/* engine.c */
SEXP bind_engine(SEXP call, SEXP response_buffers, SEXP release);
SEXP call_engine(SEXP operation, SEXP tree, SEXP interactive);

#endif
