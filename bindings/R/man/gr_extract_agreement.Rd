\name{gr_extract_agreement}
\alias{gr_extract_agreement}
\title{Agreement Between Two Extraction Tables}
\description{
  Pairs the rows of two tables that describe the same documents, and gives percent agreement and
  Krippendorff's alpha for each field.
}
\usage{
gr_extract_agreement(x, y, fields = NULL, levels = NULL, by = "document",
                     B = 2000, conf = 0.95, seed = 1)
}
\arguments{
  \item{x, y}{Data frames with a row for each document, or lists of class \code{gr_extraction}
    with the members \code{table}, \code{fields} and \code{answers}. Their order changes no figure.}
  \item{fields}{Column names, a \code{\link{gr_fields}} schema or a \code{\link{gr_protocol}}. By
    default an extraction's own schema, or else the shared columns that are not bookkeeping.}
  \item{levels}{One level of measurement for all fields, or levels named by field. Otherwise
    numbers are \code{"interval"} and the rest \code{"nominal"}.}
  \item{by}{The key column or columns. \code{NULL} pairs rows by position.}
  \item{B, conf, seed}{As in \code{\link{hr_agreement}}; documents are resampled.}
}
\details{
  A cell is in one of three states. It is \emph{not reported} when it is blank or says so
  (\code{"NR"}, \code{"not stated"}). It is \emph{unknown} when it cannot be read as the field's
  type (\code{"10-12"} for a number), or its row's \code{status} says that the document was not
  read in full; that document is then left out of that field. Otherwise it is a \emph{value}.

  A nominal field counts "not reported" as a category. Any other field has two rows:
  \code{"reported"} asks whether the tables agree that there is a value, and \code{"value"}
  compares the values where both have one.

  Strings are compared without regard to case, quote marks, spacing and a last full stop. Numbers
  must be equal to agree, but near ones raise an interval or ratio alpha. Alpha needs 30 documents.

  Read sheets as text, so that the reader changes no cell:
  \code{read.csv(file, colClasses = "character", na.strings = character(), check.names = FALSE)}.
}
\value{
  A list of class \code{gr_extract_agreement}; see \code{\link{as_json}} for what all results share.
  \item{table}{A row for each \code{field} and \code{part}, with \code{level}, \code{n},
    \code{percent_agreement}, \code{alpha}, \code{lower}, \code{upper}, the counts
    \code{not_reported_x}, \code{not_reported_y} and \code{unknown}, and a \code{note}.}
  \item{pairs}{A row for each \code{document} and \code{field}, with \code{x} and \code{y} as they
    were compared, \code{x_state} and \code{y_state}.}
  \item{unmatched}{The keys found only in \code{x}, and only in \code{y}.}
  \item{unreadable}{The unknown cells with their text.}
  \item{originals, schema}{The cells as given and the fields as read, for
    \code{\link{hr_diagnose}} and \code{\link{hr_coefficients}}.}
  \item{n, conf, bootstrap}{The number of matched documents, and the settings.}
}
\examples{
model <- data.frame(document = 1:3, site = c("Oslo", "NR", "Lima"), n = c("n = 40", "12", "9"))
person <- data.frame(document = 1:3, site = c("oslo.", "Pune", "Lima"), n = c(40, 21, 9))
result <- gr_extract_agreement(model, person)
result$table
subset(result$pairs, x != y)
}
