\name{gr_fields}
\alias{gr_fields}
\alias{gr_field}
\alias{gr_protocol}
\title{Declare the Fields of an Extraction}
\description{
  A schema tells \code{\link{gr_extract_agreement}} which columns to compare and how to read them.
}
\usage{
gr_field(description, type = "string", values = NULL)
gr_fields(...)
gr_protocol(name, question = NULL, include = NULL, exclude = NULL, fields = NULL, ...)
}
\arguments{
  \item{description}{What the field holds.}
  \item{type}{\code{"string"}, \code{"integer"}, \code{"number"}, \code{"boolean"} or
    \code{"enum"}.}
  \item{values}{An enum's values, lowest first if they have an order.}
  \item{\dots}{For \code{gr_fields}, fields named as their columns are; a string stands for a
    string field with that description. For \code{gr_protocol}, further members to keep.}
  \item{name, question, include, exclude}{A review's title, question and criteria. They are kept
    and not used.}
  \item{fields}{The review's schema.}
}
\details{
  A number cell must hold one number that can be read in one way. \code{"1,204"},
  \code{"45\%"} and \code{"n = 120"} do; \code{"10-12"}, \code{"12k"} and \code{"< .05"} are unknown.
  A boolean is true, yes, y or 1, or false, no, n or 0. Enum values match in any case.
}
\value{A list of class \code{gr_field}, \code{gr_fields} or \code{gr_protocol}.}
\examples{
schema <- gr_fields(
  site = "Where the study ran",
  bias = gr_field("Risk of bias", "enum", c("low", "some", "high"))
)
gr_protocol("Sleep review", fields = schema)$fields$bias$values
}
