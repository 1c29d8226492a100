# From the engine's response to R values.

decode_result <- function(node, buffers) {
  result <- lapply(node[names(node) != "class"], decode, buffers)
  class(result) <- node[["class"]]
  result
}

decode <- function(node, buffers) {
  if (!is.list(node)) {
    return(node)
  }
  shape <- node[["shape"]]
  switch(if (is.character(shape)) shape else "object",
    column = decode_column(node, buffers),
    table = decode_table(node, buffers),
    matrix = decode_matrix(node, buffers),
    na = NA_real_,
    lapply(node, decode, buffers)
  )
}

decode_column <- function(node, buffers) {
  .Call(C_read_column, with_buffers(node, buffers))
}

with_buffers <- function(node, buffers) {
  node[["buffer"]] <- buffers[[node[["buffer"]] + 1]]
  if (!is.null(node[["offsets"]])) node[["offsets"]] <- buffers[[node[["offsets"]] + 1]]
  if (!is.null(node[["dictionary"]])) {
    node[["dictionary"]] <- with_buffers(node[["dictionary"]], buffers)
  }
  node
}

decode_table <- function(node, buffers) {
  as_table(lapply(node[["columns"]], decode_column, buffers))
}

# These are never printed, and are withheld until they are needed.
long_tables <- c("pairs", "originals")

defer_table <- function(node, name, whole) {
  columns <- unlist(node[["names"]])
  as_table(lapply(`names<-`(columns, columns), defer_column, node[["length"]], name, whole))
}

defer_column <- function(column, length, table, whole) {
  list(column, table, whole) # forced, so that no caller's data stays alive
  .Call(C_defer_texts, list(length = length, fetch = function() whole()[[table]][[column]]))
}

# data.frame() alone would take longer than a small job.
as_table <- function(columns) {
  rows <- if (length(columns)) length(columns[[1]]) else 0L
  `attributes<-`(
    columns,
    list(names = names(columns), class = "data.frame", row.names = .set_row_names(rows))
  )
}

decode_matrix <- function(node, buffers) {
  sides <- lapply(list(node[["rows"]], node[["columns"]]), decode_column, buffers)
  titles <- c(node[["row_title"]], node[["column_title"]])
  values <- decode_column(node[["values"]], buffers)
  # A matrix whose sides are named raters holds counts; the others hold fractions.
  if (length(titles)) {
    names(sides) <- titles
    if (max(values, 0) <= .Machine$integer.max) values <- as.integer(values)
  }
  matrix(values, length(sides[[1]]), length(sides[[2]]), byrow = TRUE, dimnames = sides)
}
