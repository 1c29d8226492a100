gr_field <- function(description, type = "string", values = NULL) {
  field <- list(description = description, type = type, values = values)
  check_schema(list(field = field))
  structure(field, class = "gr_field")
}

gr_fields <- function(...) {
  fields <- list(...)
  if (is.null(names(fields))) names(fields) <- character(length(fields))
  check_schema(fields)
  described <- vapply(fields, is.character, NA)
  fields[described] <- lapply(fields[described], gr_field)
  structure(fields, class = "gr_fields")
}

gr_protocol <- function(name, question = NULL, include = NULL, exclude = NULL, fields = NULL, ...) {
  if (!is.null(fields)) check_schema(fields)
  protocol <- list(
    name = name, question = question, include = include, exclude = exclude, fields = fields, ...
  )
  structure(protocol, class = "gr_protocol")
}

check_schema <- function(fields) {
  run("check_schema", list(fields = encode_fields(fields)))
}

# Schemas and extractions may come from another package, so only the known members are taken, and
# by their exact names.
encode_fields <- function(fields) {
  if (inherits(fields, "gr_protocol")) {
    list(class = "gr_protocol", fields = encode_fields(fields[["fields"]]))
  } else if (is.list(fields) && !is.data.frame(fields)) {
    lapply(unclass(fields), encode_field)
  } else {
    encode_setting(fields)
  }
}

encode_field <- function(field) {
  if (inherits(field, "gr_field")) {
    field <- unclass(field)[names(field) %in% c("description", "type", "values")]
  }
  encode_setting(if (is_plain_list(field)) without_nulls(field) else field)
}

encode_extraction <- function(x) {
  if (!inherits(x, "gr_extraction")) {
    return(encode_ratings(x))
  }
  unknown <- lapply(x[["answers"]], function(answer) member(member(answer, "notes"), "unknown"))
  answers <- lapply(unknown[lengths(unknown) > 0], function(fields) {
    list(notes = list(unknown = encode_setting(unname(fields))))
  })
  without_nulls(list(
    table = encode_ratings(x[["table"]]),
    fields = encode_fields(x[["fields"]]),
    answers = if (length(answers)) answers
  ))
}

member <- function(x, name) {
  if (is.list(x) || is.environment(x)) x[[name]]
}
