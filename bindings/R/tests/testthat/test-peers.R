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

test_that("kappa, weighted kappa and their standard errors equal psych's on random tables", {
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
    expect_equal(stat(weighted, kappa, "se")^2, peer$var.weighted)
  }
})

test_that("Light's kappa equals psych's mean of the pairs", {
  skip_if_not_installed("psych")
  withr::local_seed(23)
  ratings <- noisy_ratings(200, 4)
  expect_equal(stat(hr_coefficients(ratings), "Light's kappa"), psych::cohen.kappa(ratings)$av.kappa)
})
