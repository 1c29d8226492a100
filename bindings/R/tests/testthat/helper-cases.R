# Turns the plain JSON of testdata/cases into the R values that a user would pass.

is_object <- function(x) is.list(x) && !is.null(names(x))

as_vector <- function(cells) {
  if (!is.list(cells)) {
    return(cells)
  }
  if (is_object(cells)) {
    values <- as_vector(cells[["values"]])
    return(factor(values, unique(c(unlist(cells[["levels"]]), values))))
  }
  kinds <- unique(vapply(Filter(Negate(is.null), cells), mode, ""))
  if ("list" %in% kinds || length(kinds) > 1) {
    return(cells)
  }
  c(logical(), unlist(lapply(cells, function(cell) if (is.null(cell)) NA else cell)))
}

as_matrix <- function(x) {
  values <- do.call(rbind, lapply(x[["values"]], as_vector))
  dimnames(values) <- list(unlist(x[["rows"]]), unlist(x[["columns"]]))
  values
}

as_table <- function(x) {
  columns <- lapply(x, as_vector)
  if (length(unique(lengths(columns))) == 1) list2DF(columns) else columns
}

as_schema <- function(x) {
  if (!is_object(x)) {
    as_vector(x)
  } else if (identical(x[["class"]], "gr_protocol")) {
    gr_protocol("case", fields = as_schema(x[["fields"]]))
  } else {
    field <- function(f) if (is.list(f)) structure(lapply(f, as_vector), class = "gr_field") else f
    do.call(gr_fields, lapply(x, field))
  }
}

as_data <- function(x) {
  if (!is_object(x) || setequal(names(x), c("values", "levels"))) {
    as_vector(x)
  } else if (all(c("columns", "values") %in% names(x))) {
    as_matrix(x)
  } else if (is_object(x[["data"]])) {
    call_case("ratings", x)
  } else if (is_object(x[["table"]])) {
    parts <- list(table = as_table(x[["table"]]), fields = as_schema(x[["fields"]]))
    structure(c(parts, list(answers = x[["answers"]])), class = "gr_extraction")
  } else {
    as_table(x)
  }
}

as_argument <- function(value, key) {
  switch(key,
    fields = as_schema(value),
    levels = unlist(value),
    as_data(value)
  )
}

call_case <- function(operation, request) {
  arguments <- Map(as_argument, request, names(request))
  switch(operation,
    check_schema = list(),
    extract_agreement = do.call(gr_extract_agreement, arguments),
    do.call(paste0("hr_", operation), arguments)
  )
}

# An R result in the shape of its plain JSON.
as_plain <- function(x, array = FALSE) {
  if (is.matrix(x)) {
    rows <- lapply(seq_len(nrow(x)), function(i) as_plain(x[i, ], TRUE))
    list(
      row_title = names(dimnames(x))[1], column_title = names(dimnames(x))[2],
      rows = as.list(rownames(x)), columns = as.list(colnames(x)), values = rows
    )
  } else if (is.list(x)) {
    c(lapply(x, as_plain, is.data.frame(x)), if (is.object(x)) list(class = class(x)))
  } else if (array || length(x) > 1) {
    lapply(unname(x), as_plain)
  } else if (length(x) && !is.na(x)) {
    x
  }
}

# The paths at which `actual` departs from `expected`.
departures <- function(actual, expected, tolerance, path = "") {
  inside <- function(key) {
    departures(actual[[key]], expected[[key]], tolerance, paste0(path, "/", key))
  }
  if (is.list(expected)) actual <- as.list(actual)
  if (is_object(expected)) {
    return(unlist(lapply(names(expected), inside)))
  }
  if (is.list(expected) && length(actual) == length(expected)) {
    return(unlist(lapply(seq_along(expected), inside)))
  }
  if (!matches(actual, expected, tolerance)) {
    paste(path, "is", deparse1(actual), "and not", deparse1(expected))
  }
}

matches <- function(actual, expected, tolerance) {
  if (is.numeric(expected) && is.numeric(actual)) {
    abs(actual - expected) <= tolerance
  } else {
    identical(expected, "*") || identical(actual, expected) ||
      (identical(expected, "Inf") && identical(actual, Inf))
  }
}
