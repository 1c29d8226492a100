#include "glue.h"

#include <R_ext/Visibility.h>

#define ROUTINE(name, arguments) {#name, (DL_FUNC)(void (*)(void))name, arguments}

static const R_CallMethodDef routines[] = {
    ROUTINE(bind_engine, 3),   ROUTINE(call_engine, 3), ROUTINE(copy_spans, 1),
    ROUTINE(defer_texts, 1),   ROUTINE(pack_texts, 3),  ROUTINE(read_column, 1),
    ROUTINE(unread_column, 1), {NULL, NULL, 0}};

void attribute_visible R_init_hragree(DllInfo *dll) {
  R_registerRoutines(dll, NULL, routines, NULL, NULL);
  R_useDynamicSymbols(dll, FALSE);
  R_forceSymbols(dll, TRUE);
  register_lazy_texts(dll);
}
