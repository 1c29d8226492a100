library(testthat)
library(hragree)

test_check("hragree")
