# One measurement in R: reads a job as JSON, and prints its figures as JSON.

memory <- function(name) {
  line <- grep(name, readLines("/proc/self/status"), value = TRUE)
  1024 * as.numeric(gsub("[^0-9]", "", line))
}

read_input <- function(path) {
  if (is.list(path)) {
    return(list2DF(lapply(path, read_input)))
  }
  type <- tools::file_ext(path)
  cells <- switch(type,
    character = readLines(path),
    integer = readBin(path, type, file.size(path) / 4),
    double = readBin(path, type, file.size(path) / 8)
  )
  if (type == "character") cells[!nzchar(cells)] <- NA
  cells
}

vcd_kappa <- function(x, y) vcd::Kappa(table(x, y))$Unweighted[["value"]]

# Each gives an answer, as answers.py describes it.
peers <- list(
  "vcd" = function(x, y, ...) list(kappa = vcd_kappa(x, y)),
  "vcd with boot" = function(x, y, B) {
    labels <- sort(union(x, y))
    x <- factor(x, labels)
    y <- factor(y, labels)
    drawn <- boot::boot(seq_along(x), function(items, i) vcd_kappa(x[i], y[i]), B)
    list(kappa = c(drawn$t0, quantile(drawn$t, c(0.025, 0.975), names = FALSE)))
  },
  "psych" = function(x, y, ...) list(kappa = psych::cohen.kappa(table(x, y))$kappa),
  "psych ICC" = function(ratings, ...) {
    forms <- psych::ICC(ratings, lmer = FALSE)$results$ICC
    setNames(as.list(forms), sprintf("ICC(%d,%s)", 1:3, rep(c("1", "k"), each = 3)))
  }
)

# Symbols stand for the inputs, as in a user's own call.
hragree_call <- function(job, inputs) {
  settings <- job$settings
  if (!is.null(settings$fields)) {
    fields <- lapply(settings$fields, do.call, what = hragree::gr_field)
    settings$fields <- do.call(hragree::gr_fields, fields)
  }
  data <- sapply(names(inputs), as.name)
  if (job$form %in% c("long", "prepared")) {
    data$ratings <- as.call(c(hragree::hr_ratings, data$ratings, job$long))
  }
  if (job$form == "prepared") data$ratings <- eval(data$ratings, inputs)
  call <- as.call(c(getExportedValue("hragree", job[["function"]]), unname(data), settings))
  frame <- list2env(inputs)
  function() eval(call, frame)
}

peer_call <- function(job, inputs) {
  loadNamespace(sub(" .*", "", job$peer))
  function() do.call(peers[[job$peer]], c(inputs, B = job$resamples))
}

now <- function() as.numeric(Sys.time())

median_seconds <- function(call, first, rule) {
  if (first >= rule$slow) {
    return(first)
  }
  times <- numeric()
  end <- now() + rule$budget
  while (length(times) < rule$fewest || now() < end) {
    start <- now()
    call()
    times[length(times) + 1] <- now() - start
  }
  median(times)
}

job <- jsonlite::fromJSON(file("stdin"))
inputs <- lapply(job$inputs, read_input)
call <- if (is.null(job$peer)) hragree_call(job, inputs) else peer_call(job, inputs)
set.seed(job$seed)
invisible(gc())
cat("5", file = "/proc/self/clear_refs") # resets the peak
figures <- list(loaded = memory("VmRSS"))
start <- now()
value <- call()
first <- now() - start
figures$peak <- memory("VmHWM")
if (is.null(job$peer)) {
  figures$result <- unclass(value)[intersect(job$members, names(value))]
} else {
  figures$answer <- lapply(value, I)
}
rm(value)
figures$seconds <- median_seconds(call, first, job$rule)
cat(jsonlite::toJSON(figures, auto_unbox = TRUE, digits = NA, na = "null", null = "null"))
