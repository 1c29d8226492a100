# From R values to the tree that src/request.c writes out. Nothing is judged here: a value that
# has no JSON form is sent as "unsupported", and the engine words the error.

# An explicit null, where NULL would leave the key out.
json_null <- structure(list(), class = "json_null")

unsupported <- function(x) {
  type <- if (length(dim(x)) > 2) "array" else c(setdiff(class(x), "AsIs"), typeof(x))[[1]]
  list(shape = "unsupported", type = type)
}

# The stored numbers of a difftime depend on its units, so they are not labels.
has_cells <- function(x) {
  (is.character(x) || is.double(x) || is.logical(x) || typeof(x) == "integer") &&
    !inherits(x, "difftime")
}

# Other classes are stored as lists too, and their parts are no set of labels.
is_plain_list <- function(x) {
  is.list(x) && (all(oldClass(x) == "AsIs") || inherits(x, "list"))
}

# Dates become text, and the codes that an SPSS file declares missing become NA.
plain_cells <- function(x) {
  if (inherits(x, c("Date", "POSIXt"))) {
    text <- format(x, if (inherits(x, "Date")) "%Y-%m-%d" else "%Y-%m-%d %H:%M:%OS6")
    `dim<-`(sub("( 00:00:00)?\\.000000$", "", text), dim(x))
  } else if (inherits(x, "haven_labelled_spss")) {
    cells <- unclass(x)
    range <- attr(x, "na_range")
    if (length(range)) cells[cells >= range[[1]] & cells <= range[[2]]] <- NA
    replace(cells, cells %in% attr(x, "na_values"), NA)
  } else {
    x
  }
}

# A scalar, an array of them, or a list of either.
encode_setting <- function(x) {
  if (is.object(x)) x <- if (is.factor(x)) as.character(x) else plain_cells(x)
  if (is.null(x)) {
    NULL
  } else if (length(dim(x)) > 1) {
    encode_matrix(x)
  } else if (is_plain_list(x)) {
    lapply(x, encode_setting)
  } else if (has_cells(x)) {
    x
  } else {
    unsupported(x)
  }
}

# One rater's labels.
encode_labels <- function(x) {
  if (is.null(x)) {
    NULL
  } else if (is.data.frame(x) || NCOL(x) > 1 || inherits(x, c("table", "hr_ratings"))) {
    encode_ratings(x)
  } else {
    encode_column(x)
  }
}

# Several raters' labels, or a table of extracted fields.
encode_ratings <- function(x) {
  if (is.null(x)) {
    NULL
  } else if (inherits(x, c("hr_ratings", "gr_extract_agreement"))) {
    encode_result(x)
  } else if (is_count_table(x)) {
    list(layout = "table", data = encode_matrix(x))
  } else if (is.data.frame(x) || is.matrix(x) || is_plain_list(x)) {
    encode_table(x)
  } else {
    encode_column(x)
  }
}

is_count_table <- function(x) {
  inherits(x, c("table", "ftable"))
}

# A class that the user has added comes before the result's own.
encode_result <- function(x) {
  c(list(class = tail(class(x), 1)), lapply(x, encode_member))
}

encode_member <- function(x) {
  if (is.data.frame(x)) {
    encode_table(x)
  } else if (is_plain_list(x)) {
    lapply(x, encode_member)
  } else if (is.null(x) || is.matrix(x) || length(x) == 1) {
    encode_setting(x)
  } else {
    encode_column(x)
  }
}

encode_table <- function(x) {
  if (is.matrix(x) && !is.data.frame(x)) {
    if (is.object(x)) x <- plain_cells(x)
    rows <- as.double(nrow(x))
    columns <- lapply(seq_len(ncol(x)) - 1, function(j) encode_cells(x, j * rows, rows))
    names(columns) <- column_names(colnames(x), ncol(x))
  } else {
    columns <- lapply(x, encode_column)
    names(columns) <- column_names(names(x), length(x))
  }
  c(list(shape = "table", columns = columns), if (has_row_names(x)) {
    list(rows = encode_column(rownames(x)))
  })
}

has_row_names <- function(x) {
  if (is.data.frame(x)) .row_names_info(x) > 0 else !is.null(rownames(x))
}

column_names <- function(names, count) {
  if (is.null(names)) names <- character(count)
  unnamed <- is.na(names) | names == ""
  replace(names, unnamed, which(unnamed))
}

encode_matrix <- function(x) {
  if (inherits(x, "ftable") || is.data.frame(x)) x <- as.matrix(x)
  if (length(dim(x)) != 2) {
    return(list(shape = "unsupported", type = paste0(length(dim(x)), "-way table")))
  }
  titles <- names(dimnames(x))
  without_nulls(list(
    shape = "matrix",
    rows = encode_labels(rownames(x)),
    columns = encode_column(if (is.null(colnames(x))) seq_len(ncol(x)) else colnames(x)),
    row_title = titles[1], column_title = titles[2],
    values = encode_cells(t(x), 0, length(x))
  ))
}

encode_column <- function(x) {
  if (is.object(x)) x <- plain_cells(x)
  if (is.data.frame(x) || length(x) != NROW(x)) unsupported(x) else encode_cells(x, 0, length(x))
}

# `length` cells of `x`, after the first `start`. Numbers are attached where they lie.
encode_cells <- function(x, start, length) {
  if (is_plain_list(x)) {
    cells <- unname(unclass(x)[start + seq_len(length)])
    return(list(shape = "column", values = lapply(cells, encode_setting)))
  }
  if (!has_cells(x)) {
    return(unsupported(x))
  }
  if (is.character(x)) {
    return(encode_texts(x, start, length))
  }
  span <- `class<-`(list(x, start, length), "span")
  c(list(shape = "column", length = length, buffer = span), number_format(x))
}

number_format <- function(x) {
  if (inherits(x, "integer64")) {
    return(list(type = "i64", missing = -2^63))
  }
  if (is.double(x)) {
    return(list(type = "f64"))
  }
  c(
    list(type = "i32", missing = -2^31),
    if (is.logical(x)) list(logical = TRUE),
    if (is.factor(x)) list(factor = TRUE, base = 1, dictionary = encode_column(levels(x)))
  )
}

encode_texts <- function(x, start, length) {
  unread <- .Call(C_unread_column, x)
  if (!is.null(unread) && length == length(x)) {
    return(unread)
  }
  packed <- .Call(C_pack_texts, x, start, length)
  dictionary <- list(
    shape = "column", type = "utf8", length = length(packed[[3]]) / 8 - 1,
    buffer = packed[[2]], offsets = packed[[3]]
  )
  if (dictionary[["length"]] == length) {
    return(dictionary)
  }
  list(
    shape = "column", type = "i32", length = length, buffer = packed[[1]], dictionary = dictionary
  )
}
