\name{hr_ratings}
\alias{hr_ratings}
\title{Ratings in Any Layout}
\description{
  Reads wide sheets, long exports and tables of counts into one form, which every function that
  takes ratings accepts.
}
\usage{
hr_ratings(data, layout = "wide", item = NULL, coder = NULL, label = NULL,
           count = NULL, categories = NULL, sep = NULL, repeats = "error")
}
\arguments{
  \item{data}{A data frame, a matrix or a two-way \code{\link{table}}.}
  \item{layout}{\code{"wide"}: a row for each item, a column for each coder. \code{"long"}: a row
    for each label. \code{"table"}: two raters' counts, matched by row and column names; the
    default for a \code{table}. \code{"counts"}: a row for each item, a column for each category.}
  \item{item}{The column of item ids.}
  \item{coder}{Long: the column of coder ids, if there is one. Wide: the coders' columns.}
  \item{label}{Long: the column of labels.}
  \item{count}{A column that says how many times each row occurs.}
  \item{categories}{The whole scale, in order. Any other label is an error.}
  \item{sep}{Splits each label into a set at this text. The cells of a list column are sets
    already: \code{character()} is the empty set, and \code{NULL} or \code{NA} is missing.}
  \item{repeats}{What to do when a coder labelled an item twice: \code{"error"}, or keep the
    \code{"first"} or the \code{"last"}.}
}
\value{A list of class \code{hr_ratings}: plain data that can be printed, saved and passed on.}
\examples{
export <- data.frame(
  task = c(1, 1, 2, 2, 3, 3), worker = c("ann", "bo", "ann", "cy", "bo", "cy"),
  answer = c("cat", "cat", "dog", "cat", "dog", "dog")
)
ratings <- hr_ratings(export, "long", item = "task", coder = "worker", label = "answer")
hr_coefficients(ratings)
}
