\name{hr_sample_size}
\alias{hr_sample_size}
\title{Plan the Number of Items}
\description{
  Estimates from a pilot how many items it takes to narrow the interval of kappa or alpha to a
  given width.
}
\usage{
hr_sample_size(ratings, width, level = "nominal", conf = 0.95)
}
\arguments{
  \item{ratings}{The pilot, in any form that \code{\link{hr_agreement}} takes as \code{coders}.}
  \item{width}{The wanted distance from the lower limit to the upper.}
  \item{level, conf}{As in \code{\link{hr_agreement}}.}
}
\value{
  A list of class \code{hr_sample_size}: the planned \code{n} and \code{width}, the
  \code{statistic}, and the pilot's \code{estimate}, \code{pilot_n} and \code{pilot_width}.
}
\examples{
ann <- rep(c("yes", "no"), 40)
hr_sample_size(data.frame(ann, bo = replace(ann, 1:12, c("no", "yes"))), width = 0.1)
}
