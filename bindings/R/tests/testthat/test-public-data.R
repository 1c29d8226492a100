# The expected values are those listed in ../shared/data/README.md.

expect_near <- function(actual, expected, within = 1e-7) {
  testthat::expect_lt(max(abs(actual - expected)), within)
}

alpha <- "Krippendorff's alpha"

test_that("wide files give their alphas, and are refused with the id column left in", {
  tone <- read_shared("hayes_krippendorff2007.csv")
  alphas <- sapply(c("nominal", "ordinal", "interval", "ratio"), function(level) {
    hr_agreement(tone[-1], level = level, B = 0)$alpha
  })
  expect_near(alphas, c(0.4765096, 0.7598292, 0.7573783, 0.6621230))
  cartilage <- read_shared("cartilage.csv")
  expect_near(hr_agreement(cartilage$pre, cartilage$post, level = "interval")$alpha, 0.8369493)
  expect_error(hr_agreement(cartilage, level = "interval"), "item", class = "gr_bad_setting")
  teaching <- hr_ratings(read_shared("krippendorff2011.csv"), item = "item")
  alphas <- sapply(c("identity", "ordinal", "quadratic", "ratio"), function(weights) {
    stat(hr_coefficients(teaching, weights), alpha)
  })
  expect_near(alphas, c(0.7434211, 0.8153875, 0.8491071, 0.7974028))
})

test_that("many coders give Fleiss's kappa, alpha and AC1", {
  coefficients <- function(ratings) {
    stat(hr_coefficients(ratings), c("Scott/Fleiss kappa", alpha, "Gwet's AC"))
  }
  diagnoses <- read_shared("fleiss1971_diagnoses.csv", stringsAsFactors = TRUE)
  expect_near(coefficients(diagnoses[-1]), c(0.4302445, 0.4334098, 0.4478845))
  caries <- read_shared("espeland1989_caries.csv")
  expect_near(coefficients(as.matrix(caries[-1])), c(0.2770221, 0.2770596, 0.6658991))
  counts <- hr_ratings(read_shared("gwet_distrib6raters.csv"), "counts", item = "item")
  expect_near(coefficients(counts), c(0.4139265, 0.4204384, 0.4448007))
  gaps <- read_shared("gwet_raw4raters.csv")[-1]
  expect_near(coefficients(gaps), c(0.76117, 0.74342, 0.77544), 1e-5)
})

test_that("count tables give their kappas", {
  abstractors <- read_shared("gwet_cont3x3abstractors.csv", row.names = 1)
  expect_near(hr_agreement(hr_ratings(abstractors, "table"))$kappa, 0.7964094)
  expect_near(hr_agreement(as.table(as.matrix(abstractors)))$kappa, 0.7964094)
  vision <- hr_ratings(read_shared("stuart1953_vision_table.csv"), "table")
  kappas <- sapply(c("identity", "linear", "quadratic"), function(weights) {
    stat(hr_coefficients(vision, weights), "Cohen/Conger kappa")
  })
  expect_near(kappas, c(0.5953888, 0.6523804, 0.7023343))
})

test_that("long files give their alphas", {
  emotions <- hr_ratings(read_shared("emobank_reader_long.csv"), "long", item = "id", label = "V")
  expect_near(hr_agreement(emotions, level = "interval", B = 0)$alpha, 0.3435682)
  abuse <- read_shared("convabuse_long.csv")
  ratings <- function(label, ...) hr_ratings(abuse, "long", "item", "rater", label, ...)
  expect_error(ratings("severity"), "repeats", class = "gr_bad_setting")
  severity <- ratings("severity", repeats = "first")
  expect_near(hr_agreement(severity, level = "ordinal", B = 0)$alpha, 0.6597664)
  abuse$types <- lapply(strsplit(abuse$types, "|", fixed = TRUE), setdiff, "none")
  expect_near(stat(hr_coefficients(ratings("types", repeats = "first"), "masi"), alpha), 0.5587417)
})

test_that("Shrout and Fleiss's example gives their correlations", {
  result <- hr_icc(read_shared("shrout_fleiss1979.csv")[-1])
  expect_near(
    result$stats$estimate[startsWith(result$stats$statistic, "ICC")],
    c(0.1657418, 0.2897638, 0.7148407, 0.4427971, 0.6200505, 0.9093155)
  )
})
