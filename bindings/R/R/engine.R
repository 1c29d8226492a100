# The package's own copy, by absolute path: a search by name could find another version that the
# process has already loaded. It is never unloaded, because a Go runtime cannot be.
.onLoad <- function(libname, pkgname) {
  path <- file.path(libname, pkgname, "engine", paste0("libhragree", .Platform$dynlib.ext))
  path <- normalizePath(path, winslash = "/")
  engine <- Find(function(dll) dll[["path"]] == path, getLoadedDLLs())
  if (is.null(engine)) engine <- dyn.load(path, local = TRUE)
  address <- function(name) getNativeSymbolInfo(name, engine)$address
  .Call(
    C_bind_engine,
    address("hragree_call"), address("hragree_response_buffers"), address("hragree_free")
  )
}

# Runs an operation. `data` is encoded already and `settings` is not. A NULL in either is left
# out, and so takes the engine's default.
run <- function(operation, data, settings = NULL) {
  warn_of(answer(operation, as_request(data, settings)))
}

# As run(), but the long tables wait for their first use, and come from a copy of the request.
run_deferring <- function(operation, data, settings) {
  request <- .Call(C_copy_spans, as_request(data, settings))
  warn_of(answer(operation, c(request, pairs = FALSE), once(operation, replace(request, "B", 0))))
}

once <- function(operation, request) {
  force(operation)
  force(request)
  result <- NULL
  function() {
    if (is.null(result)) {
      result <<- answer(operation, request)
      request <<- NULL
    }
    result
  }
}

as_request <- function(data, settings) {
  without_nulls(c(data, lapply(settings, encode_setting)))
}

# `whole` gives the result with the tables that this one withholds.
answer <- function(operation, request, whole = NULL) {
  response <- .Call(C_call_engine, operation, request, interactive())
  parsed <- parse_json(response[[1]])
  if (!is.null(parsed[["error"]])) raise(parsed[["error"]])
  result <- decode_result(parsed[["result"]], response[[2]])
  if (!is.null(whole)) {
    for (name in long_tables) result[[name]] <- defer_table(parsed[["result"]][[name]], name, whole)
  }
  result
}

warn_of <- function(result) {
  for (text in result[["warnings"]]) warning(warningCondition(text, class = "hragree_warning"))
  result
}

without_nulls <- function(x) {
  x[!vapply(x, is.null, NA)]
}

raise <- function(error) {
  callers_fault <- error[["code"]] %in% c("bad_setting", "bad_request", "too_large")
  stop(errorCondition(
    error[["message"]],
    code = error[["code"]], class = c(if (callers_fault) "gr_bad_setting", "hragree_error")
  ))
}
