# Four pairs of two labels: three agree, and the chance agreement is a half.
first <- c(1, 2, 2, 1)
second <- c(1, 2, 2, 2)

expect_half <- function(...) {
  result <- hr_agreement(..., B = 0)
  testthat::expect_equal(c(result$n, result$po, result$kappa), c(4, 0.75, 0.5))
  invisible(result)
}

test_that("every kind of vector holds labels, and its NA is a gap", {
  kinds <- list(
    c(1.5, 2.5), 1:2, c(FALSE, TRUE), c("a\"\\\t1", "b"), factor(c("a", "b")), I(c("a", "b")),
    addNA(factor(c("a", "b"))), as.Date("2020-01-01") + 0:1, list("a", "b"),
    as.POSIXct("2020-01-01", tz = "UTC") + c(0, 0.5), as.POSIXlt(as.Date("2020-01-01") + 0:1)
  )
  for (labels in kinds) {
    expect_equal(expect_half(labels[c(first, NA, 1)], labels[c(second, 1, NA)])$dropped, 2)
  }
  expect_half(c(first, NaN), c(second, 1))
  expect_half(matrix(first), array(second))
  expect_half(first, as.character(second))
  expect_half(c(a = 1, b = 2, c = 2, d = 1), second, conf = c(level = 0.9))
})

test_that("dates are their text", {
  days <- c("2020-01-31", "2020-02-01")
  expect_identical(expect_half(as.Date(days)[first], days[second])$categories, days)
  expect_half(as.POSIXct(days, tz = "Asia/Tokyo")[first], as.Date(days)[second])
})

test_that("integer64 keeps all its bits", {
  skip_if_not_installed("bit64")
  texts <- c("9007199254740992", "9007199254740993", NA)
  ids <- bit64::as.integer64(texts)
  result <- expect_half(ids[c(first, 3)], texts[c(second, 1)], positive = ids[2])
  expect_identical(rownames(result$table), texts[2:1])
})

test_that("labelled vectors are their values, less those declared missing", {
  labelled <- function(x, class, ...) {
    structure(x, labels = c(no = 1, yes = 2), class = c(class, "vctrs_vctr", "double"), ...)
  }
  expect_half(labelled(first, "haven_labelled"), second)
  spss <- c("haven_labelled_spss", "haven_labelled")
  expect_half(labelled(c(first, 9, -5), spss, na_values = 9, na_range = c(-9, -1)), c(second, 1, 1))
})

test_that("matrices, data frames, tibbles and lists of coders agree", {
  withr::local_seed(31)
  ratings <- noisy_ratings(60, 3)
  ratings[1:5, 2] <- NA
  expected <- hr_agreement(ratings)$stats
  forms <- list(ratings + 0, matrix(letters[ratings], 60), as.data.frame(ratings))
  forms <- c(forms, list(unname(as.list(forms[[3]]))))
  if (requireNamespace("dplyr", quietly = TRUE)) forms <- c(forms, list(dplyr::tibble(forms[[3]])))
  for (form in forms) expect_equal(hr_agreement(coders = form)$stats, expected)
  colnames(ratings) <- c("", "bo", NA)
  expect_setequal(hr_diagnose(ratings)$coders$coder, c("1", "bo", "3"))
})

test_that("row names are the items' ids", {
  ratings <- cbind(first, second)
  rownames(ratings) <- c("p", "q", "r", "s")
  for (form in list(ratings, as.data.frame(ratings))) {
    expect_identical(hr_diagnose(form)$items$item[[1]], "s")
  }
})

test_that("a matrix of weights is matched by its names", {
  weights <- matrix(c(1, 0.5, 0, 0.5, 1, 0, 0, 0, 1), 3, dimnames = rep(list(c("c", "b", "a")), 2))
  ratings <- data.frame(x = c("a", "b", "c"), y = c("a", "c", "c"))
  expect_equal(stat(hr_coefficients(ratings, weights), "mean item agreement"), 2.5 / 3)
  expect_error(hr_coefficients(cbind(1:3, 3:1), unname(weights)), class = "gr_bad_setting")
})

test_that("a table is a count table, whose NA row is of dropped items", {
  expect_half(table(first, second))
  expect_half(xtabs(~ first + second))
  expect_half(ftable(first, second))
  expect_half(hr_ratings(table(first, second)))
  expect_half(hr_ratings(matrix(c(1, 0, 1, 2), 2), "table"))
  expect_equal(expect_half(table(c(first, NA), c(second, 1), useNA = "always"))$dropped, 1)
  refused <- list(table(first), table(first, second, first), addmargins(table(first, first)))
  for (counts in refused) expect_error(hr_agreement(counts), class = "gr_bad_setting")
})

test_that("rows counted by dplyr give what the items give", {
  skip_if_not_installed("dplyr")
  withr::local_seed(32)
  items <- as.data.frame(noisy_ratings(3000, 3))
  counted <- hr_ratings(dplyr::count(items, V1, V2, V3), count = "n")
  expect_identical(hr_agreement(counted)$stats, hr_agreement(items)$stats)
})

test_that("counts past R's integers are doubles", {
  result <- hr_agreement(as.table(matrix(c(4e9, 1e9, 1e9, 4e9), 2)), B = 0)
  expect_identical(result$n, 1e10)
  expect_equal(result$kappa, 0.6)
})

test_that("list columns are sets", {
  sets <- list2DF(list(
    a = list("a", c("a", "b"), factor("c"), list("a", "b"), NULL, NA),
    b = I(list(c("a", "b"), c("b", "c"), "c", c("b", "a"), "a", character()))
  ))
  expect_equal(stat(hr_coefficients(sets, "masi"), "Krippendorff's alpha"), 69 / 167)
  singles <- hr_coefficients(list(as.list(first), as.list(second)), "jaccard")
  expect_equal(stat(singles, "mean item agreement"), 0.75)
  expect_equal(hr_agreement(list(character(), "a"), list(character(), "b"), B = 0)$po, 0.5)
})

test_that("many distinct texts are told apart", {
  withr::local_seed(33)
  x <- sample(paste0("id", 1:9000), 30000, replace = TRUE)
  y <- ifelse(runif(30000) < 0.5, x, rev(x))
  result <- hr_agreement(x, y, B = 0)
  expect_equal(result$po, mean(x == y))
  expect_setequal(result$categories, x)
})

test_that("a value with no JSON form gets an error that names the argument", {
  odd <- list(
    sum, globalenv(), 1:2 + 1i, as.raw(1:2), quote(a), y ~ x, expression(1, 2), list(sum, 1),
    array(1:8, c(2, 2, 2)), as.difftime(1:2, units = "days"), methods::getClass("numeric"),
    numeric_version(c("1.2", "2.1"))
  )
  for (value in odd) {
    expect_error(hr_agreement(1:2, value), "`y", class = "gr_bad_setting")
    expect_error(hr_agreement(coders = value), "`coders", class = "gr_bad_setting")
    expect_error(hr_agreement(1:2, 1:2, B = value), "`B", class = "gr_bad_setting")
  }
  for (value in list(NA, NaN, NA_character_, "high", 1:2, numeric())) {
    expect_error(hr_agreement(1:2, 1:2, conf = value), "`conf", class = "gr_bad_setting")
  }
  expect_error(hr_agreement(), "`x`", class = "gr_bad_setting")
  expect_error(hr_agreement(c("a", "\xff"), c("a", "b")), "UTF-8", class = "gr_bad_setting")
})
