# Up to 1,000 items, an interval can be audited with rmultinom(). These tests do so in plain R.

percentiles <- function(replicates) {
  limits <- unname(stats::quantile(replicates[is.finite(replicates)], c(0.025, 0.975)))
  if (isTRUE(diff(limits) > 1e-12)) limits else c(NA_real_, NA_real_)
}

plain_kappa <- function(cells) {
  shares <- matrix(cells / sum(cells), sqrt(length(cells)))
  chance <- sum(rowSums(shares) * colSums(shares))
  (sum(diag(shares)) - chance) / (1 - chance)
}

# `tallies` has a row per item and a column per value; `weights` counts each item.
plain_alpha <- function(weights, tallies, values, level) {
  scaled <- tallies * weights / (rowSums(tallies) - 1)
  coincidences <- crossprod(scaled, tallies) - diag(colSums(scaled))
  margins <- rowSums(coincidences)
  if (level == "ordinal") values <- cumsum(margins) - margins / 2
  distance <- switch(level,
    nominal = 1 - diag(length(values)),
    ratio = (outer(values, values, "-") / outer(values, values, "+"))^2,
    outer(values, values, "-")^2
  )
  1 - (sum(margins) - 1) * sum(coincidences * distance) / sum(outer(margins, margins) * distance)
}

test_that("kappa's interval is the one that rmultinom() gives", {
  withr::local_seed(11)
  for (run in 1:300) {
    ratings <- noisy_ratings(sample(20:1000, 1), 2, sample(2:6, 1), runif(1, 0.1, 0.9))
    seed <- sample(-1e6:1e6, 1)
    result <- hr_agreement(ratings[, 1], ratings[, 2], B = 50, seed = seed)
    used <- sort(unique(c(ratings)))
    counts <- c(table(factor(ratings[, 1], used), factor(ratings[, 2], used)))
    draws <- withr::with_seed(seed, rmultinom(50, sum(counts), counts / sum(counts)))
    expect_equal(
      c(result$kappa, stat(result, "kappa", "lower"), stat(result, "kappa", "upper")),
      c(plain_kappa(counts), percentiles(apply(draws, 2, plain_kappa))),
      tolerance = 1e-10
    )
  }
})

test_that("alpha's interval is the one that rmultinom() gives, at every level", {
  withr::local_seed(12)
  for (level in rep(c("nominal", "ordinal", "interval", "ratio"), 50)) {
    ratings <- noisy_ratings(sample(60:1000, 1), sample(3:5, 1), 5)^2
    ratings[runif(length(ratings)) < 0.25] <- NA
    seed <- sample.int(1e6, 1)
    result <- hr_agreement(ratings, level = level, B = 30, seed = seed)
    values <- (1:5)^2
    tallies <- sapply(values, function(value) rowSums(ratings == value, na.rm = TRUE))
    tallies <- tallies[rowSums(tallies) > 1, ]
    n <- nrow(tallies)
    draws <- withr::with_seed(seed, rmultinom(30, n, rep(1 / n, n)))
    expect_equal(
      unlist(result$stats[2, c("estimate", "lower", "upper")], use.names = FALSE),
      c(
        plain_alpha(1, tallies, values, level),
        percentiles(apply(draws, 2, plain_alpha, tallies, values, level))
      ),
      tolerance = 1e-10
    )
  }
})
