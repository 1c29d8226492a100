# What each result shows. R/draw.R does the drawing.

plot.hr_agreement <- function(x, ...) {
  stats <- function(place) draw_stats(x$stats, interval_title(x, "Estimate"), place)
  counts <- function(place) {
    draw_heat_map(x$table, if (x$type == "two_raters") "Counts" else "Coincidences", place)
  }
  if (is.null(x$table)) draw_panels(stats) else draw_panels(stats, counts)
  invisible(x)
}

plot.gr_extract_agreement <- function(x, ...) {
  rows <- x$table
  labels <- ifelse(rows$part == "value", rows$field, paste0(rows$field, " (", rows$part, ")"))
  draw_panels(function(place) {
    draw_estimates(
      labels, rows$alpha, rows$lower, rows$upper, interval_title(x, "Alpha"), place,
      beside = list("Percent agreement" = rows$percent_agreement)
    )
  })
  invisible(x)
}

plot.hr_coefficients <- function(x, statistic = NULL, ...) {
  rows <- x$stats
  by_field <- !is.null(rows[["field"]])
  if (is.null(statistic)) statistic <- if (by_field) "Cohen/Conger kappa" else rows$statistic
  statistic <- match.arg(statistic, unique(rows$statistic), several.ok = !by_field)
  rows <- rows[rows$statistic %in% statistic, ]
  if (by_field) rows$statistic <- rows$field
  title <- interval_title(x, if (by_field) statistic else "Estimate")
  draw_panels(function(place) draw_stats(rows, title, place))
  invisible(x)
}

plot.hr_icc <- function(x, ...) {
  in_units <- x$stats$scale == "data"
  coefficients <- function(place) {
    draw_stats(x$stats[!in_units, ], interval_title(x, "Estimate"), place)
  }
  differences <- function(place) {
    draw_stats(x$stats[in_units, ], "Difference, in the data's units", place, span = 0)
  }
  if (any(in_units)) draw_panels(coefficients, differences) else draw_panels(coefficients)
  invisible(x)
}

plot.hr_comparison <- function(x, ...) {
  rows <- x$stats
  rows$estimate <- rows$difference
  draw_panels(function(place) draw_stats(rows, interval_title(x, "a minus b"), place, span = 0))
  invisible(x)
}

plot.hr_diagnosis <- function(x, ...) {
  draw_panels(function(place) {
    if (!is.null(x$cells)) {
      kinds <- sort(table(x$cells$kind), decreasing = TRUE)
      draw_estimates(names(kinds), as.vector(kinds), NA, NA, "Cells to adjudicate", place)
    } else if (any(!is.na(x$coders$alpha_without))) {
      draw_worst(x$coders$coder, x$coders$alpha_without, "Alpha without the coder", x$alpha, place)
    } else {
      rows <- x$categories
      draw_worst(rows$category, rows$alpha, "Alpha of the label against the rest", x$alpha, place)
    }
  })
  invisible(x)
}

plot_nothing <- function(x, ...) {
  run("refuse", list(no_plot = tail(class(x), 1)))
}

interval_title <- function(x, what) {
  sprintf("%s, %g%% interval", what, 100 * x$conf)
}

draw_stats <- function(rows, title, place, ...) {
  draw_estimates(rows$statistic, rows$estimate, rows$lower, rows$upper, title, place, ...)
}

# A diagnosis is sorted worst first, and may have thousands of rows.
draw_worst <- function(labels, values, title, alpha, place) {
  if (length(labels) > most_labels) {
    title <- sprintf("%s (worst %d of %d)", title, most_labels, length(labels))
  }
  draw_estimates(
    head(labels, most_labels), head(values, most_labels), NA, NA,
    sprintf("%s\nDashed: alpha of all the ratings", title), place,
    span = NULL, reference = alpha
  )
}
