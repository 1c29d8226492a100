large_extraction <- function() {
  x <- data.frame(document = paste0("d", 1:1500), site = paste0("s\u00e9", 1:1500), n = "7")
  y <- x
  y$site[[2]] <- "other"
  x$n[[1]] <- "1-2"
  suppressWarnings(gr_extract_agreement(x, y, gr_fields(site = "", n = gr_field("", "integer"))))
}

test_that("long text columns behave as plain character vectors", {
  expected <- c(paste0("s\u00e9", 1:1500), NA, rep("7", 1499))
  fresh <- function() large_extraction()$pairs$x
  expect_identical(fresh(), expected)
  expect_identical(fresh()[c(1501, 2)], expected[c(1501, 2)])
  expect_identical(sort(fresh()), sort(expected))
  expect_identical(match("7", fresh()), 1502L)
  expect_identical(serialize(fresh(), NULL), serialize(expected, NULL))
  kept <- fresh()
  changed <- kept
  changed[[1]] <- "changed"
  expect_identical(c(changed[1:2], kept[[1]]), c("changed", expected[2:1]))
})

test_that("a result goes back to the engine the same, used or not, saved or not", {
  untouched <- large_extraction()
  saved <- unserialize(serialize(large_extraction(), NULL))
  expect_identical(as_json(untouched), as_json(saved))
  expect_identical(hr_diagnose(untouched), hr_diagnose(saved))
  untouched$pairs$x[[1]] <- "edited"
  expect_match(as_json(untouched), "edited")
})

test_that("a result goes back with lists of one, and with a class and members of the user's", {
  ratings <- hr_ratings(cbind(ann = 1, bo = 1))
  expect_identical(hr_agreement(ratings)$po, 1)
  ratings$checked_by <- sum
  class(ratings) <- c("audited", class(ratings))
  expect_output(print(ratings), "1 item")
})

test_that("results stored in format version 1 open whole", {
  files <- list.files(repo_path("testdata", "stored"), "\\.rds$", full.names = TRUE)
  stored <- lapply(files, readRDS)
  names(stored) <- vapply(stored, class, "")
  expect_length(unique(names(stored)), 8)
  for (result in stored) {
    expect_identical(result$format_version, 1L)
    expect_output(print(result), class(result))
    exported <- jsonlite::parse_json(as_json(result))
    kept <- as_plain(result)
    expect_null(departures(kept, exported[intersect(names(kept), names(exported))], 1e-12))
    expect_identical(setdiff(names(kept), names(exported)), character())
  }
  again <- hr_coefficients(stored$hr_ratings)
  expect_equal(again$stats$estimate, stored$hr_coefficients$stats$estimate)
  expect_gt(nrow(hr_diagnose(stored$gr_extract_agreement)$cells), 0)
})
