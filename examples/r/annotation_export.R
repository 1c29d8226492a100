# From a file with a row per label to the reports to look at again. Run from the repository's root.
library(hragree)

ratings <- hr_ratings(
  read.csv("examples/ratings/severity_long.csv"),
  layout = "long", item = "report", coder = "coder", label = "severity",
  categories = c("low", "medium", "high")
)
print(hr_agreement(ratings, level = "ordinal"))

diagnosis <- hr_diagnose(ratings, level = "ordinal")
print(diagnosis$coders)
print(head(diagnosis$items))
