\name{plot.hr_agreement}
\alias{plot.hr_agreement}
\alias{plot.gr_extract_agreement}
\alias{plot.hr_coefficients}
\alias{plot.hr_icc}
\alias{plot.hr_comparison}
\alias{plot.hr_diagnosis}
\title{Draw a Result}
\description{
  Draws estimates with their intervals in base graphics: beside a heat map of the table for
  \code{\link{hr_agreement}}, by field for an extraction, and as differences for a comparison.
  A diagnosis shows alpha without each of its 40 worst coders; where there is none, its
  categories, or an extraction's cells by kind.
}
\usage{
\method{plot}{hr_agreement}(x, ...)
\method{plot}{gr_extract_agreement}(x, ...)
\method{plot}{hr_coefficients}(x, statistic = NULL, ...)
\method{plot}{hr_icc}(x, ...)
\method{plot}{hr_comparison}(x, ...)
\method{plot}{hr_diagnosis}(x, ...)
}
\arguments{
  \item{x}{A result.}
  \item{statistic}{The rows to draw. An extraction's coefficients are drawn by field for one
    statistic, by default \code{"Cohen/Conger kappa"}.}
  \item{\dots}{Not used.}
}
\value{\code{x}, invisibly.}
\examples{
plot(hr_agreement(as.table(matrix(c(31, 4, 7, 58), 2))))
}
