\name{hr_icc}
\alias{hr_icc}
\title{Intraclass Correlations}
\description{
  Shrout and Fleiss's six intraclass correlations with their F tests, and Kendall's W. Two raters
  also get Lin's concordance and Bland and Altman's bias and limits of agreement.
}
\usage{
hr_icc(ratings, conf = 0.95)
}
\arguments{
  \item{ratings}{Numeric scores, in any form that \code{\link{hr_agreement}} takes as
    \code{coders}. Items that lack a score are counted and left out.}
  \item{conf}{The coverage of the intervals.}
}
\value{
  A list of class \code{hr_icc}. Its data frame \code{stats} starts with \code{statistic},
  \code{estimate}, \code{se}, \code{lower} and \code{upper}. The column \code{scale} is
  \code{"data"} for rows in the scores' units, and \code{"coefficient"} for the rest.
}
\examples{
hr_icc(data.frame(left = c(5.1, 6.3, 4.8, 7.2, 5.9), right = c(5.4, 6.1, 5.0, 7.6, 5.8)))
}
