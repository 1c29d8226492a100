\name{hr_agreement}
\alias{hr_agreement}
\title{Agreement Between Two Raters or Among Coders}
\description{
  Two raters with nominal labels get Cohen's kappa and the statistics needed to read it. More
  coders, or ordered or numeric labels, get Krippendorff's alpha.
}
\usage{
hr_agreement(x, y = NULL, coders = NULL,
             level = c("nominal", "ordinal", "interval", "ratio"),
             positive = NULL, B = 2000, conf = 0.95, seed = 1)
}
\arguments{
  \item{x}{One rater's labels. Without \code{y}: anything that \code{coders} takes.}
  \item{y}{The other rater's labels for the same items, in the same order.}
  \item{coders}{A matrix or data frame that has a row for each item and a column for each coder,
    a two-way \code{\link{table}} of counts, or the value of \code{\link{hr_ratings}}.}
  \item{level}{The labels' level of measurement, spelled in full.}
  \item{positive}{A label to treat as the positive finding. \code{y} is then the truth against
    which sensitivity, specificity, PPV and NPV are computed. Two raters, nominal level only.}
  \item{B}{How many resamples the intervals of kappa and alpha use; 0 for no such interval.}
  \item{conf}{The coverage of all intervals, between 0 and 1.}
  \item{seed}{Fixes the resamples. R's own random state is neither read nor changed.}
}
\details{
  \code{NA}, \code{NaN} and blank text are missing labels. Text is trimmed and keeps its case;
  \code{1} and \code{"1"} are one label. An item needs two labels to count.

  For two raters, observed agreement, PABAK and the four diagnostic rates have Wilson intervals,
  Gwet's AC1 has a t interval, and kappa has a large-sample standard error and a percentile
  bootstrap interval. Two categories add the prevalence and bias indices and the specific
  agreements. Factor levels that nobody used are dropped, unless one is \code{positive}.

  Alpha is withheld for fewer than 30 items, and where all labels are the same;
  \code{\link{hr_coefficients}} reports it for small samples. Give ordered words as factors: the
  coders' levels are merged into one order.

  Whatever is undefined is \code{NA}, with the reason in \code{notes}. Input that cannot be used
  raises an error of class \code{gr_bad_setting}.
}
\value{
  A list of class \code{hr_agreement}; see \code{\link{as_json}} for what all results share.
  \item{type}{\code{"two_raters"} or \code{"coders"}.}
  \item{level, positive, conf, bootstrap}{The settings; the last holds \code{B} and \code{seed}.}
  \item{n, dropped, n_coders}{Items used, items with too few labels, and coders.}
  \item{categories}{The labels in order.}
  \item{table}{Counts with \code{x} in the rows, or the coders' coincidence matrix. \code{NULL}
    for more than 1,000 categories.}
  \item{stats}{A data frame: \code{statistic}, \code{estimate}, \code{se}, \code{lower},
    \code{upper}.}
  \item{po, kappa, alpha}{The main estimates.}
  \item{paradox_flag}{Whether uneven prevalence makes this kappa unfit to compare with another:
    the prevalence index is beyond 0.8 either way, or kappa is at most 0.4 although at least
    80\% of the items agree.}
}
\examples{
model <- rep(c("spam", "ham", "spam", "ham"), c(31, 4, 7, 58))
person <- rep(c("spam", "spam", "ham", "ham"), c(31, 4, 7, 58))
hr_agreement(model, person, positive = "spam")

grades <- cbind(ann = rep(1:4, 10), bo = rep(c(1, 2, 4, 4, 1, 3, 3, 4), 5), cy = rep(1:4, 10))
hr_agreement(coders = grades, level = "ordinal")
}
