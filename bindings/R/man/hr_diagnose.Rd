\name{hr_diagnose}
\alias{hr_diagnose}
\title{Find the Disagreement}
\description{Ranks coders, categories, pairs of labels and items, worst first.}
\usage{
hr_diagnose(ratings, level = "nominal")
}
\arguments{
  \item{ratings}{Anything that \code{\link{hr_agreement}} takes as \code{coders}, or a result of
    \code{\link{gr_extract_agreement}}.}
  \item{level}{\code{"nominal"}, \code{"ordinal"}, \code{"interval"} or \code{"ratio"}.}
}
\value{
  A list of class \code{hr_diagnosis}, with the overall \code{alpha} and these data frames:
  \item{coders}{Each coder's number of labels, agreement with the rest, and alpha without them.}
  \item{categories}{Each label's prevalence, specific agreement, and alpha against all others.}
  \item{confusions}{Pairs of labels and their share of the disagreement.}
  \item{items}{The items to adjudicate, with their labels.}
  \item{cells}{For an extraction, in place of the four above: the cells that differ, with both
    original texts, and a \code{kind}: one-sided, unreadable, rounding, punctuation or substantive.}
}
\examples{
truth <- rep(c("a", "b", "c"), 12)
hr_diagnose(data.frame(ann = truth, bo = replace(truth, 1, "b"), cy = sort(truth)))$coders
}
