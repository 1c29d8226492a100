r_blocks <- function(page) {
  lines <- readLines(page, encoding = "UTF-8")
  fences <- grep("^ *```", lines)
  lapply(grep("^ *```[rR] *$", lines), function(start) {
    lines[seq(start + 1, fences[fences > start][[1]] - 1)]
  })
}

test_that("every R block of the manual, and every example, runs", {
  withr::local_dir(repo_path())
  withr::local_pdf(NULL)
  pages <- Sys.glob(c("README.md", "docs/*.md"))
  examples <- Sys.glob("examples/r/*.R")
  scripts <- c(lapply(pages, r_blocks), lapply(examples, function(file) list(readLines(file))))
  names(scripts) <- c(pages, examples)
  expect_gt(length(scripts[["docs/r.md"]]), 0)
  for (name in names(scripts)) {
    page <- new.env(parent = globalenv())
    for (block in scripts[[name]]) {
      code <- parse(text = block, encoding = "UTF-8")
      expect_error(
        capture.output(suppressWarnings(source(exprs = code, local = page, print.eval = TRUE))),
        NA,
        label = paste0(name, ": ", block[[1]])
      )
    }
  }
})
