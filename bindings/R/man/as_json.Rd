\name{as_json}
\alias{as_json}
\alias{print.hr_agreement}
\alias{print.gr_extract_agreement}
\alias{print.hr_ratings}
\alias{print.hr_coefficients}
\alias{print.hr_icc}
\alias{print.hr_diagnosis}
\alias{print.hr_comparison}
\alias{print.hr_sample_size}
\title{Print, Save and Export Results}
\description{
  Every result is a plain list with a \code{format_version}, \code{notes} and \code{warnings}.
  \code{\link{saveRDS}} keeps it whole. \code{print(x, digits = 3)} writes its report at the width
  \code{getOption("width")}, and \code{as_json()} gives all of it as JSON.
}
\usage{
as_json(x, ...)
}
\arguments{
  \item{x}{A result.}
  \item{\dots}{For other packages' methods.}
}
\value{One string of class \code{json}. \code{NA} is \code{null}; a table is an object of columns.}
\examples{
result <- hr_agreement(c("a", "b", "a", "b"), c("a", "b", "b", "b"), B = 0)
print(result, digits = 2)
as_json(result)
}
