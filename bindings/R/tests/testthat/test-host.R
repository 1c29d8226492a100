test_that("forked children, and theirs, get the parent's result", {
  skip_on_os(c("windows", "mac"))
  same <- in_fresh_r(function() {
    scores <- matrix(sin(1:30000), ncol = 3)
    job <- function(...) hragree::hr_agreement(scores, level = "interval", B = 200)
    forked <- function(f) parallel::mclapply(1:2, f, mc.cores = 2)
    serial <- job()
    results <- c(forked(job), unlist(forked(function(i) c(list(job()), forked(job))), FALSE))
    vapply(results, identical, NA, serial)
  })
  expect_identical(same, rep(TRUE, 8))
})

test_that("the number of threads changes no result", {
  scores <- matrix(sin(1:30000), ncol = 3)
  job <- function(threads) {
    withr::with_envvar(c(HRAGREE_THREADS = threads), hr_agreement(scores, level = "interval"))
  }
  expect_identical(job("1"), job("8"))
})

test_that("Ctrl-C is R's own interrupt, time after time, and the next call works", {
  skip_on_os("windows")
  outcomes <- in_fresh_r(env = c(HRAGREE_THREADS = "64"), function() {
    scores <- matrix(sin(1:200000), ncol = 2)
    interrupted <- function(signals) {
      Sys.sleep(0.01)
      kills <- strrep(sprintf("kill -INT %d; ", Sys.getpid()), signals)
      system(sprintf("(sleep 0.4; %s)", kills), wait = FALSE)
      outcome <- "finished"
      # A second signal may come after the first has been handled.
      tryCatch(interrupt = identity, {
        withCallingHandlers(
          hragree::hr_agreement(scores, level = "ordinal", B = 1e6),
          interrupt = function(condition) {
            outcome <<- "interrupted"
            Sys.sleep(0.1)
          }
        )
      })
      c(outcome, hragree::hr_agreement(1:4, c(1, 2, 3, 3), B = 0)$po)
    }
    lapply(c(1, 1, 2, 2, 1), interrupted)
  })
  expect_identical(outcomes, rep(list(c("interrupted", "0.75")), 5))
})

test_that("a long call draws a progress bar in interactive use only", {
  skip_on_os("windows")
  script <- withr::local_tempfile(lines = c(
    "scores <- matrix(sin(1:200000), ncol = 2); invisible(loadNamespace('hragree'))",
    "system(sprintf('(sleep 3.5; kill -INT %d)', Sys.getpid()), wait = FALSE)",
    "tryCatch(hragree::hr_agreement(scores, level = 'ordinal', B = 1e6), interrupt = class)",
    "quit('no')"
  ))
  console <- function(...) {
    flags <- c("--vanilla", "--no-echo", "--no-readline", ...)
    output <- system2(file.path(R.home("bin"), "R"), flags, TRUE, TRUE, script, timeout = 60)
    paste(output, collapse = "\n")
  }
  expect_match(console("--interactive"), "\\|[= ]{40}\\| +[0-9]+%.*\"condition\"")
  expect_match(console(), "^[^|]*\"condition\"")
})

test_that("the glue survives a collection at every allocation", {
  same <- in_fresh_r(function() {
    compiler::enableJIT(0)
    sheet <- data.frame(document = 1:1001, site = iconv("\u00e9", "UTF-8", "latin1"))
    jobs <- list(
      function() hragree::hr_agreement(factor(c("a", "b")), list("a", c("a", "b")), B = 0),
      function() hragree::gr_extract_agreement(sheet, sheet, B = 0)$pairs$x[[1]]
    )
    vapply(jobs, FUN.VALUE = NA, function(job) {
      calm <- job()
      gctorture(TRUE)
      tortured <- job()
      gctorture(FALSE)
      identical(calm, tortured)
    })
  })
  expect_identical(same, c(TRUE, TRUE))
})

test_that("20,000 calls, failing ones among them, leave memory flat", {
  skip_if_not(file.exists("/proc/self/status"), "there is no /proc to read memory from")
  growth <- in_fresh_r(function() {
    kilobytes_after <- function(rounds) {
      for (round in seq_len(rounds)) {
        hragree::hr_agreement(c("a", "b", "a"), c("a", "b", "b"), B = 0)
        tryCatch(hragree::hr_agreement("a", c("a", "b")), gr_bad_setting = identity)
      }
      gc()
      as.double(gsub("\\D", "", grep("^VmRSS", readLines("/proc/self/status"), value = TRUE)))
    }
    warm <- kilobytes_after(3000)
    kilobytes_after(7000) - warm
  })
  # The responses alone come to about twice as much.
  expect_lt(growth, 6000)
})

test_that("latin1 text and the C locale give the results of UTF-8", {
  job <- function() {
    utf8 <- c("caf\u00e9", "th\u00e9")
    unmarked <- vapply(utf8, function(text) rawToChar(charToRaw(text)), "", USE.NAMES = FALSE)
    lapply(list(utf8, iconv(utf8, "UTF-8", "latin1"), unmarked), function(labels) {
      result <- hragree::hr_agreement(labels[c(1, 2, 2)], utf8[c(1, 2, 1)], positive = labels[[2]])
      sheet <- setNames(data.frame(1:2, factor(labels)), c("document", labels[[1]]))
      list(result$table, hragree::gr_extract_agreement(sheet, sheet, utf8[[1]])$pairs)
    })
  }
  results <- c(in_fresh_r(job, env = c(LC_ALL = "C")), in_fresh_r(job, env = c(LC_ALL = "C.UTF-8")))
  expect_identical(rownames(results[[1]][[1]]), c("th\u00e9", "caf\u00e9"))
  expect_identical(results, rep(results[1], 6))
})

test_that("the package runs its own copy of the engine, also when loaded again", {
  paths <- in_fresh_r(function() {
    loadNamespace("hragree")
    unloadNamespace("hragree")
    stopifnot(hragree::hr_agreement(1:2, 1:2)$po == 1)
    c(getLoadedDLLs()[["libhragree"]][["path"]], system.file("engine", package = "hragree"))
  })
  expect_identical(normalizePath(dirname(paths[[1]])), normalizePath(paths[[2]]))
})

test_that("calls survive R's profiler, and show in its samples", {
  samples <- in_fresh_r(function() {
    scores <- matrix(runif(40000), ncol = 2)
    Rprof(file <- tempfile(), interval = 0.001)
    for (round in 1:150) hragree::hr_agreement(scores, level = "ordinal", B = 20)
    Rprof(NULL)
    readLines(file)
  })
  expect_gt(sum(grepl("hr_agreement", samples)), 20)
})
