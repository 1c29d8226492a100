test_that("intraclass correlations equal psych's on random scores", {
  skip_if_not_installed("psych")
  withr::local_seed(21)
  forms <- sprintf("ICC(%d,%s)", 1:3, rep(c("1", "k"), each = 3))
  for (run in 1:20) {
    items <- sample(8:40, 1)
    scores <- rnorm(items, sd = 2) + replicate(sample(2:6, 1), rnorm(items, mean = runif(1)))
    peer <- psych::ICC(scores, lmer = FALSE)$results
    result <- hr_icc(scores)
    expect_equal(stat(result, forms), peer$ICC)
    expect_equal(stat(result, forms, "lower"), peer$`lower bound`, tolerance = 1e-6)
    expect_equal(stat(result, forms, "upper"), peer$`upper bound`, tolerance = 1e-6)
  }
})

# Fleiss, Cohen and Everitt (1969). The weighted variance of psych 2.2.9 differs from it.
quadratic_variance <- function(counts, kappa) {
  p <- counts / sum(counts)
  w <- 1 - (row(p) - col(p))^2 / (nrow(p) - 1)^2
  chance <- sum(w * outer(rowSums(p), colSums(p)))
  means <- outer(c(w %*% colSums(p)), c(rowSums(p) %*% w), "+")
  spread <- sum(p * (w - means * (1 - kappa))^2) - (kappa - chance * (1 - kappa))^2
  spread / (sum(counts) * (1 - chance)^2)
}

test_that("kappa and weighted kappa equal psych's on random tables", {
  skip_if_not_installed("psych")
  withr::local_seed(22)
  kappa <- "Cohen/Conger kappa"
  for (run in 1:50) {
    ratings <- noisy_ratings(sample(150:400, 1), 2, sample(3:5, 1), 0.5)
    peer <- psych::cohen.kappa(ratings)
    result <- hr_agreement(ratings[, 1], ratings[, 2], B = 0)
    expect_equal(c(result$kappa, stat(result, "kappa", "se")^2), c(peer$kappa, peer$var.kappa))
    weighted <- hr_coefficients(ratings, "quadratic")
    expect_equal(stat(weighted, kappa), peer$weighted.kappa)
    counts <- table(ratings[, 1], ratings[, 2])
    expect_equal(stat(weighted, kappa, "se")^2, quadratic_variance(counts, peer$weighted.kappa))
  }
})

test_that("Light's kappa equals psych's mean of the pairs", {
  skip_if_not_installed("psych")
  withr::local_seed(23)
  ratings <- noisy_ratings(200, 4)
  peer <- psych::cohen.kappa(ratings)
  expect_equal(stat(hr_coefficients(ratings), "Light's kappa"), peer$av.kappa)
})
