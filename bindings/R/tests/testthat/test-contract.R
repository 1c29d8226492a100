# printed/ holds the output that the two main functions are specified to give.
expect_printed <- function(x, name) {
  expected <- readLines(testthat::test_path("printed", paste0(name, ".txt")))
  testthat::expect_identical(utils::capture.output(print(x)), expected)
}

test_that("the two-rater example prints line for line", {
  screener <- rep(c("keep", "drop", "keep", "drop"), c(40, 9, 6, 45))
  person <- rep(c("keep", "keep", "drop", "drop"), c(40, 9, 6, 45))
  result <- hr_agreement(screener, person, positive = "keep", B = 200)
  expect_printed(result, "two_raters")
  sides <- list(x = c("keep", "drop"), y = c("keep", "drop"))
  expect_identical(result$table, matrix(c(40L, 9L, 6L, 45L), 2, dimnames = sides))
  expect_named(result$stats, c("statistic", "estimate", "se", "lower", "upper"))
  expect_identical(result$n, 100L)
  expect_identical(result$bootstrap, list(B = 200L, seed = 1L))
  expect_identical(result$paradox_flag, FALSE)
  expect_identical(result$notes, character())
})

test_that("the coders example prints line for line", {
  withr::local_seed(4)
  truth <- sample(1:4, 40, replace = TRUE)
  codes <- sapply(1:3, function(j) {
    pmin(4, pmax(1, truth + sample(-1:1, 40, TRUE, c(0.1, 0.8, 0.1))))
  })
  codes[cbind(1:3, 1:3)] <- NA
  expect_printed(hr_agreement(coders = codes, level = "ordinal", B = 200), "coders")
})

test_that("the extraction example prints line for line", {
  fields <- gr_fields(
    design = gr_field("Study design", type = "enum", values = c("rct", "cohort", "case series")),
    n = gr_field("Number randomised", type = "integer")
  )
  document <- c("a.pdf", "b.pdf", "c.pdf", "d.pdf")
  model <- data.frame(document, design = c("rct", "cohort", "rct", NA), n = c(120, 85, NA, 40))
  person <- data.frame(
    document,
    design = c("RCT", "cohort", "rct", "case series"), n = c(120, 58, NA, 40)
  )
  result <- gr_extract_agreement(model, person, fields = fields, B = 0)
  expect_printed(result, "extraction")
  expect_printed(subset(result$pairs, x != y), "disagreements")
  expect_identical(result$unmatched, list(x = character(), y = character()))
  expect_identical(result$table$n, c(4L, 4L, 3L))
})

test_that("the signatures are the documented ones", {
  documented <- c(
    hr_agreement = paste(
      "x, y = NULL, coders = NULL, level = c('nominal', 'ordinal', 'interval', 'ratio'),",
      "positive = NULL, B = 2000, conf = 0.95, seed = 1"
    ),
    gr_extract_agreement =
      "x, y, fields = NULL, levels = NULL, by = 'document', B = 2000, conf = 0.95, seed = 1",
    gr_field = "description, type = 'string', values = NULL",
    gr_fields = "...",
    gr_protocol = "name, question = NULL, include = NULL, exclude = NULL, fields = NULL, ...",
    hr_ratings = paste(
      "data, layout = 'wide', item = NULL, coder = NULL, label = NULL, count = NULL,",
      "categories = NULL, sep = NULL, repeats = 'error'"
    ),
    hr_coefficients = "ratings, weights = 'identity', conf = 0.95, population = Inf",
    hr_icc = "ratings, conf = 0.95",
    hr_diagnose = "ratings, level = 'nominal'",
    hr_compare =
      "a, b, reference, level = 'nominal', positive = NULL, B = 2000, conf = 0.95, seed = 1",
    hr_sample_size = "ratings, width, level = 'nominal', conf = 0.95",
    as_json = "x, ..."
  )
  expect_setequal(getNamespaceExports("hragree"), names(documented))
  for (name in names(documented)) {
    stated <- str2lang(sprintf("function(%s) NULL", documented[[name]]))[[2]]
    expect_identical(formals(name), stated, label = name)
  }
})

test_that("the caller's random state is neither changed nor created", {
  withr::local_seed(1)
  ratings <- noisy_ratings(50, 3)
  before <- .Random.seed
  hr_agreement(ratings)
  expect_identical(.Random.seed, before)
  rm(".Random.seed", envir = globalenv())
  hr_agreement(ratings)
  expect_false(exists(".Random.seed", globalenv()))
})

test_that("errors and warnings are R's own conditions", {
  expect_error(hr_agreement(1:3, 1:3, conf = 1.1), "`conf`.*1\\.1\\b", class = "gr_bad_setting")
  expect_warning(
    result <- hr_agreement(c("Yes", "no"), c("yes", "no")), "Yes",
    class = "hragree_warning"
  )
  expect_no_warning(capture.output(result))
  fault <- tryCatch(hragree:::run("self_test_panic", list(x = NULL)), error = identity)
  expect_identical(fault$code, "internal")
  expect_false(inherits(fault, "gr_bad_setting"))
})

test_that("print() follows digits and the width option, and returns its argument", {
  sheet <- data.frame(document = 1:3, site = c("a", "b", "c"))
  result <- gr_extract_agreement(sheet, replace(sheet, "site", c("a", "b", "b")))
  expect_output(expect_identical(expect_invisible(print(result, digits = 5)), result), "0.66667")
  expect_output(print(result), "percent_agreement.*unknown", width = 200, perl = TRUE)
  expect_false(grepl("percent_agreement.*unknown", capture_output(print(result)), perl = TRUE))
})
