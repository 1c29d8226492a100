test_that("any name may be a field's", {
  names <- c("d", "type", "values", "shape", "class", "fields", "x", "recursive", "a b")
  schema <- do.call(gr_fields, setNames(as.list(names), names))
  sheet <- list2DF(setNames(rep(list(1:3), 10), c("document", names)))
  result <- gr_extract_agreement(sheet, sheet, schema, levels = c(shape = "nominal"))
  expect_identical(result$table$field, names)
  expect_output(print(result), "9 field")
  expect_s3_class(schema$d, "gr_field")
})

test_that("a schema is checked where it is written", {
  expect_error(gr_field("Arms", "count"), "count", class = "gr_bad_setting")
  expect_error(gr_field("Design", "enum"), "values", class = "gr_bad_setting")
  expect_error(gr_fields("Unnamed"), class = "gr_bad_setting")
  expect_error(gr_fields(a = "One", a = "Two"), class = "gr_bad_setting")
  expect_error(gr_fields(a = sum), class = "gr_bad_setting")
})

test_that("another package's extraction and schema work as they are", {
  field <- list(description = "Size", type = "integer", values = NULL, values_from = sum)
  schema <- structure(list(n = structure(field, class = "gr_field")), class = "gr_fields")
  sheet <- data.frame(document = c("a", "b", "c"), n = c("1", NA, "3"), spare = 1:3)
  answers <- list(a = NULL, b = list(notes = list(unknown = "n"), model = sum), c = "failed")
  extraction <- structure(
    list(table = sheet, fields = schema, answers = answers, trace = sum),
    class = "gr_extraction"
  )
  expect_warning(result <- gr_extract_agreement(extraction, sheet), "unreadable")
  expect_identical(result$table$level, c("nominal", "interval"))
  expect_identical(result$pairs$x_state, c("value", "unknown", "value"))
  protocol <- gr_protocol("Review", fields = schema, fields_version = sum)
  expect_identical(suppressWarnings(gr_extract_agreement(extraction, sheet, protocol)), result)
})

test_that("by = NULL pairs rows by position, and several columns make a key", {
  x <- data.frame(paper = c(1, 1), arm = c("a", "b"), site = c("Oslo", "Lima"))
  agreement <- function(by) {
    gr_extract_agreement(x, x[2:1, ], "site", by = by)$table$percent_agreement
  }
  expect_identical(agreement(NULL), 0)
  expect_identical(agreement(c("paper", "arm")), 1)
})

test_that("a list column may hold a model's mixed output", {
  x <- list2DF(list(document = 1:3, n = list(12, "n = 7", NULL), spare = list(sum, 1, 2)))
  result <- gr_extract_agreement(x, data.frame(document = 1:3, n = c(12, 7, NA)))
  expect_identical(result$pairs$x, c("12", "7", "not reported"))
})

test_that("read.csv() and readr give one answer on the example sheets, with a schema or none", {
  skip_if_not_installed("readr")
  path <- function(name) repo_path("examples", "sheets", name)
  with_base <- function(name, sep, skip) {
    read.csv(
      path(name), TRUE, sep,
      skip = skip, colClasses = "character", na.strings = character(), check.names = FALSE,
      encoding = "UTF-8"
    )
  }
  with_readr <- function(name, sep, skip) {
    readr::read_delim(
      path(name), sep,
      skip = skip, col_types = readr::cols(.default = "c"), na = character()
    )
  }
  compare <- function(read, fields) {
    second <- read("second.csv", ";", 2)
    names(second)[names(second) == "Sample Size"] <- "sample_size"
    key <- c("paper", "study", "effect")
    suppressWarnings(gr_extract_agreement(read("first.csv", ",", 0), second, fields, by = key))
  }
  for (fields in list(NULL, jsonlite::read_json(path("schema.json")))) {
    result <- compare(with_base, fields)
    expect_identical(compare(with_readr, fields), result)
    expect_identical(c(nrow(result$pairs), length(result$unmatched$x)), c(40L * 7L, 160L))
    expect_identical(result$pairs$y[result$pairs$field == "sample_size"][[1]], "310")
  }
})

test_that("pairs are those of the tables as they were", {
  skip_if_not_installed("data.table")
  x <- data.table::data.table(document = c("a", "b"), n = c(1, 2), site = c("Oslo", "Lima"))
  result <- gr_extract_agreement(x, data.frame(document = c("b", "a"), n = c(2, 3), site = "oslo"))
  data.table::set(x, 1L, c("n", "site"), list(3, "Rome"))
  expect_identical(result$pairs$x, c("1", "2", "oslo", "lima"))
  expect_identical(result$originals$x, c("1", "Lima"))
})

test_that("a changed column of pairs stays changed, and leaves its copies alone", {
  x <- data.frame(document = 1:600, a = 1:600, b = "p")
  result <- gr_extract_agreement(x, x, B = 0)
  copy <- result
  result$pairs$x[1] <- "2"
  expect_identical(hr_diagnose(result)$cells$x, "2")
  expect_identical(nrow(hr_diagnose(copy)$cells), 0L)
  expect_identical(copy$pairs$x[1:2], c("1", "2"))
})
