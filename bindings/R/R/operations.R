hr_agreement <- function(x, y = NULL, coders = NULL,
                         level = c("nominal", "ordinal", "interval", "ratio"),
                         positive = NULL, B = 2000, conf = 0.95, seed = 1) {
  if (missing(x)) x <- NULL
  if (identical(level, c("nominal", "ordinal", "interval", "ratio"))) level <- NULL
  run(
    "agreement",
    list(
      x = if (is.null(y)) encode_ratings(x) else encode_labels(x),
      y = encode_labels(y), coders = encode_ratings(coders)
    ),
    list(level = level, positive = positive, B = B, conf = conf, seed = seed)
  )
}

gr_extract_agreement <- function(x, y, fields = NULL, levels = NULL, by = "document",
                                 B = 2000, conf = 0.95, seed = 1) {
  run_deferring(
    "extract_agreement",
    list(
      x = encode_extraction(x), y = encode_extraction(y), fields = encode_fields(fields),
      by = if (is.null(by)) json_null else encode_setting(by)
    ),
    list(
      levels = if (is.null(names(levels))) levels else as.list(levels),
      B = B, conf = conf, seed = seed
    )
  )
}

hr_ratings <- function(data, layout = "wide", item = NULL, coder = NULL, label = NULL,
                       count = NULL, categories = NULL, sep = NULL, repeats = "error") {
  if (is_count_table(data) && identical(layout, "wide")) layout <- "table"
  run(
    "ratings",
    list(
      data = if (is_count_table(data)) encode_matrix(data) else encode_ratings(data),
      categories = encode_labels(categories)
    ),
    list(
      layout = layout, item = item, coder = coder, label = label, count = count,
      sep = sep, repeats = repeats
    )
  )
}

hr_coefficients <- function(ratings, weights = "identity", conf = 0.95, population = Inf) {
  run(
    "coefficients", list(ratings = encode_ratings(ratings)),
    list(weights = weights, conf = conf, population = population)
  )
}

hr_icc <- function(ratings, conf = 0.95) {
  run("icc", list(ratings = encode_ratings(ratings)), list(conf = conf))
}

hr_diagnose <- function(ratings, level = "nominal") {
  run("diagnose", list(ratings = encode_ratings(ratings)), list(level = if (!missing(level)) level))
}

hr_compare <- function(a, b, reference, level = "nominal", positive = NULL,
                       B = 2000, conf = 0.95, seed = 1) {
  run(
    "compare", lapply(list(a = a, b = b, reference = reference), encode_labels),
    list(level = if (!missing(level)) level, positive = positive, B = B, conf = conf, seed = seed)
  )
}

hr_sample_size <- function(ratings, width, level = "nominal", conf = 0.95) {
  run(
    "sample_size", list(ratings = encode_ratings(ratings)),
    list(width = width, level = if (!missing(level)) level, conf = conf)
  )
}
