# Is the large model closer to the reference than the small one? Run from the repository's root.
library(hragree)

reviews <- read.csv("examples/ratings/two_models.csv")
print(hr_agreement(reviews$large_model, reviews$reference))
print(hr_compare(reviews$large_model, reviews$small_model, reviews$reference))

# How many reviews would hold the large model's kappa to an interval 0.1 wide?
print(hr_sample_size(reviews[c("large_model", "reference")], width = 0.1))
