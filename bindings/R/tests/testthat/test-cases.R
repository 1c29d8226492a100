expect_mentions <- function(texts, wanted, name) {
  for (text in wanted) {
    testthat::expect(
      any(grepl(text, texts, fixed = TRUE)),
      sprintf("%s: \"%s\" is not in: %s", name, text, toString(texts))
    )
  }
}

test_that("every shared case holds through the public functions", {
  files <- list.files(repo_path("testdata", "cases"), "\\.json$", full.names = TRUE)
  cases <- unlist(lapply(files, jsonlite::read_json), recursive = FALSE)
  expect_gt(length(cases), 0)
  withr::local_locale(c(LC_CTYPE = "C.UTF-8"))
  for (case in cases) {
    name <- case[["name"]]
    raised <- capture_warnings(
      result <- tryCatch(call_case(case[["operation"]], case[["request"]]), error = identity)
    )
    if (!is.null(case[["error"]])) {
      expect(inherits(result, "gr_bad_setting"), paste(name, "gave", toString(result)))
      expect_mentions(result[["message"]], case[["error"]], name)
      next
    }
    if (inherits(result, "error")) {
      fail(paste0(name, ": ", conditionMessage(result)))
      next
    }
    tolerance <- c(case[["tolerance"]], 1e-9)[[1]]
    if (length(case[["expect"]])) {
      expect_null(departures(as_plain(result), case[["expect"]], tolerance), label = name)
      exported <- jsonlite::parse_json(as_json(result))
      expect_null(departures(exported, case[["expect"]], tolerance), label = name)
    }
    expect_mentions(result[["notes"]], case[["notes"]], name)
    expect_mentions(raised, case[["warnings"]], name)
    if (is.null(case[["warnings"]])) expect_identical(raised, character(), label = name)
    if (!is.null(case[["report"]])) {
      expect_identical(capture.output(result), unlist(case[["report"]]), label = name)
    }
  }
})
