\name{hr_compare}
\alias{hr_compare}
\title{Compare Two Raters Against a Reference}
\description{
  Tells whether one rater, such as a model, is closer to a reference than another is. The interval
  of each difference comes from resampling the items that all three labelled.
}
\usage{
hr_compare(a, b, reference, level = "nominal", positive = NULL,
           B = 2000, conf = 0.95, seed = 1)
}
\arguments{
  \item{a, b, reference}{Labels for the same items, in the same order.}
  \item{level}{At the nominal level, observed agreement, kappa and AC1 are compared; at
    \code{"ordinal"}, \code{"interval"} or \code{"ratio"}, alpha.}
  \item{positive}{A label for which to compare sensitivity, specificity and F1 too.}
  \item{B, conf, seed}{As in \code{\link{hr_agreement}}.}
}
\value{
  A list of class \code{hr_comparison}. Its data frame \code{stats} has \code{statistic},
  \code{a}, \code{b}, their \code{difference}, and its \code{se}, \code{lower} and \code{upper}.
}
\examples{
person <- rep(c("yes", "no"), 50)
hr_compare(replace(person, 1:8, "no"), replace(person, 1:40, "no"), person, positive = "yes")
}
