\name{hr_coefficients}
\alias{hr_coefficients}
\title{Chance-Corrected Coefficients, Side by Side}
\description{
  Mean item agreement, Cohen's or Conger's kappa, Scott's pi or Fleiss's kappa, Brennan and
  Prediger's coefficient, Gwet's AC, Krippendorff's alpha and Light's kappa, for any number of
  coders, with gaps and weights.
}
\usage{
hr_coefficients(ratings, weights = "identity", conf = 0.95, population = Inf)
}
\arguments{
  \item{ratings}{Anything that \code{\link{hr_agreement}} takes as \code{coders}. A result of
    \code{\link{gr_extract_agreement}} gives the rows for each field, from the cells that both
    tables report.}
  \item{weights}{\code{"identity"}, \code{"linear"}, \code{"quadratic"}, \code{"ordinal"},
    \code{"radical"}, \code{"ratio"}, \code{"circular"}, \code{"bipolar"}, or a matrix with the
    categories as its row and column names. For sets, \code{"jaccard"} or \code{"masi"}.}
  \item{conf}{The coverage of the intervals.}
  \item{population}{The number of items that the rated ones were drawn from.}
}
\details{
  Weights follow the values of numbers and the positions of declared categories. Words need a
  declared order. Standard errors are Gwet's linearised ones. The verbal band is judged from the
  interval, not the estimate.
}
\value{
  A list of class \code{hr_coefficients}. Its data frame \code{stats} starts with
  \code{statistic}, \code{estimate}, \code{se}, \code{lower} and \code{upper}, and has a
  \code{field} column for an extraction.
}
\examples{
scores <- data.frame(ann = c(1, 2, 2, 5, 5, 1, 3, 4), bo = c(1, 2, 3, 5, 4, 2, 3, 4))
hr_coefficients(scores, weights = "quadratic")
}
