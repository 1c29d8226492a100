print_result <- function(x, digits = 3, ...) {
  summary <- x
  summary[long_tables] <- NULL
  report <- run(
    "render", list(result = encode_result(summary)),
    list(digits = digits, width = getOption("width"))
  )
  writeLines(sub("\n$", "", report[["text"]]))
  invisible(x)
}

as_json <- function(x, ...) {
  UseMethod("as_json")
}

result_as_json <- function(x, ...) {
  structure(run("as_json", list(result = encode_result(x)))[["text"]], class = "json")
}
