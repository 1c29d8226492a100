repo_path <- function(...) {
  root <- Sys.getenv("HRAGREE_REPO")
  testthat::skip_if(root == "", "HRAGREE_REPO does not name the checkout")
  file.path(root, ...)
}

read_shared <- function(name, ...) {
  path <- repo_path("..", "shared", "data", name)
  testthat::skip_if_not(file.exists(path), "../shared/data is absent")
  utils::read.csv(path, check.names = FALSE, ...)
}

stat <- function(result, name, column = "estimate") {
  rows <- result$stats
  stopifnot(all(name %in% rows$statistic))
  rows[[column]][match(name, rows$statistic)]
}

# Synthetic ratings: each coder gives the true label, or a random one with probability `noise`.
noisy_ratings <- function(items, coders, labels = 4, noise = 0.3) {
  truth <- sample.int(labels, items, replace = TRUE)
  replicate(coders, ifelse(stats::runif(items) < noise, sample.int(labels, items, TRUE), truth))
}

# Runs `job` in a fresh R, where a hang or a crash fails one test and not the suite.
in_fresh_r <- function(job, ..., env = NULL) {
  testthat::skip_if_not_installed("callr")
  callr::r(job, list(...), env = c(callr::rcmd_safe_env(), env), timeout = 120)
}
