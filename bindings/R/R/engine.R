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
  request <- without_nulls(c(data, lapply(settings, encode_setting)))
  response <- .Call(C_call_engine, operation, request, interactive())
  answer <- parse_json(response[[1]])
  if (!is.null(answer[["error"]])) raise(answer[["error"]])
  result <- decode_result(answer[["result"]], response[[2]])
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
