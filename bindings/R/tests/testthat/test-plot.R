# The texts in a plot, read from an uncompressed PDF. Also checks that plot() is a good guest.
drawn_texts <- function(result, ..., inches = 7) {
  file <- withr::local_tempfile()
  withr::with_pdf(file, width = inches, height = inches, compress = FALSE, useKerning = FALSE, {
    graphics::par(mfrow = c(1, 1), mar = c(1, 2, 3, 4), cex = 1.1)
    settings <- c("mfrow", "mar", "cex", "xpd", "xaxs", "yaxs", "new")
    before <- graphics::par(settings)
    testthat::expect_identical(testthat::expect_invisible(plot(result, ...)), result)
    testthat::expect_identical(graphics::par(settings), before)
  })
  lines <- grep("\\) Tj$", readLines(file, warn = FALSE), value = TRUE, useBytes = TRUE)
  gsub("\\\\(.)", "\\1", sub("^[^(]*\\((.*)\\) Tj$", "\\1", lines))
}

expect_drawn <- function(result, texts, ...) {
  testthat::expect_identical(setdiff(texts, drawn_texts(result, ...)), character())
}

test_that("two raters' plot has the statistics, the counts and the labels as typed", {
  labels <- c("$x^2$", "alpha[1]")
  result <- hr_agreement(rep(labels, c(35, 65)), rep(labels, c(31, 69)))
  expect_drawn(result, c(result$stats$statistic, labels, "31", "4", "65"))
  expect_drawn(result, "31", inches = 3.5)
})

test_that("40 long field names stay distinct, wherever they differ", {
  for (pattern in c("%02d_%s_%s", "%2$s_%1$02d_%3$s")) {
    names <- sprintf(pattern, 1:40, "mean_change_from_baseline", "in_the_intervention_group")
    sheet <- list2DF(setNames(rep(list(c("a", "b")), 40), names))
    result <- gr_extract_agreement(sheet, sheet, by = NULL)
    expect_length(unique(grep("group$", drawn_texts(result), value = TRUE)), 40)
  }
})

test_that("the other results draw their rows", {
  withr::local_seed(41)
  ratings <- noisy_ratings(80, 50)
  pair <- ratings[, 1:2]
  sheets <- gr_extract_agreement(data.frame(n = pair[, 1]), data.frame(n = pair[, 2]), by = NULL)
  with_stats <- list(
    hr_coefficients(pair), hr_icc(pair), hr_icc(ratings), hr_agreement(ratings),
    hr_compare(pair[, 1], pair[, 2], ratings[, 3]),
    hr_agreement(matrix(rnorm(2000), ncol = 2), level = "interval", B = 0)
  )
  for (result in with_stats) expect_drawn(result, result$stats$statistic)
  expect_drawn(hr_coefficients(sheets), c("n", "Gwet's AC, 95% interval"), statistic = "Gwet's AC")
  expect_drawn(hr_diagnose(ratings), "Alpha without the coder (worst 40 of 50)")
  expect_drawn(hr_diagnose(pair), "Alpha of the label against the rest")
  expect_drawn(hr_diagnose(sheets), "substantive")
})

test_that("results with nothing defined still draw", {
  sheet <- data.frame(document = 1:2, site = "a")
  expect_drawn(hr_agreement(c("ok", "ok"), c("ok", "ok")), "NA")
  expect_drawn(hr_diagnose(cbind(c("ok", "ok"), "ok")), "NA")
  expect_drawn(hr_diagnose(gr_extract_agreement(sheet, sheet)), "None")
})

test_that("ratings have no plot", {
  expect_error(plot(hr_ratings(cbind(a = 1:2, b = 1:2))), "hr_ratings has no plot")
})
