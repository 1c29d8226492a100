# Base graphics panels. Sizes are in inches.

most_labels <- 40L

# Okabe and Ito's blue and vermilion, which stay apart for colour-blind readers.
main_colour <- "#0072B2"
second_colour <- "#D55E00"

# Panels share one figure and differ only in their margins, so the caller's layout is kept. Each
# panel is a function of its place: the room that the others take to its left and right.
draw_panels <- function(...) {
  panels <- list(...)
  before <- par(mar = rep(0, 4))
  on.exit(par(before))
  plot.new()
  width <- par("fin")[[1]] / length(panels)
  for (i in seq_along(panels)) {
    panels[[i]](list(
      left = (i - 1) * width, right = (length(panels) - i) * width,
      width = width, height = par("fin")[[2]], line = par("csi")
    ))
  }
}

open_panel <- function(place, margins, xlim, ylim, xaxs = "r") {
  par(mai = margins + c(0, place$left, 0, place$right), new = TRUE)
  plot.new()
  plot.window(xlim, ylim, xaxs = xaxs, yaxs = "i")
}

text_width <- function(text, size = 1) {
  strwidth(text, "inches", cex = size)
}

# The size at which `text` fits into `room`.
size_to_fit <- function(text, room, most = 0.9) {
  min(most, room / max(text_width(text), 1e-9))
}

# Shrinks labels a little, then cuts their middles for as long as they stay distinct, then shrinks
# them as far as it takes.
fit_labels <- function(labels, room, pitch) {
  labels <- gsub("[[:cntrl:]]+", " ", as.character(labels))
  size <- min(max(size_to_fit(labels, room), 0.65), 1.1 * pitch / par("csi"))
  shown <- labels
  for (kept in 100:1) {
    long <- text_width(shown, size) > room * 1.001 & nchar(labels) > 2 * kept + 1
    tails <- substring(labels[long], nchar(labels[long]) - kept + 1)
    cut <- replace(shown, long, paste0(substr(labels[long], 1, kept), "...", tails))
    if (length(unique(cut)) < length(unique(labels))) break
    shown <- cut
  }
  size <- size_to_fit(shown, room, size)
  list(text = shown, size = size, width = max(text_width(shown, size), 0))
}

draw_title <- function(title, side, line, room) {
  mtext(title, side, line, cex = par("cex") * size_to_fit(title, room), padj = side == 1)
}

# One row for each estimate, first on top. The axis covers `span` whatever the values are.
draw_estimates <- function(labels, estimate, lower, upper, title, place,
                           span = c(0, 1), reference = 0, beside = NULL) {
  rows <- seq_along(labels)
  below <- 4.2 * place$line
  above <- (if (is.null(beside)) 0.8 else 2) * place$line
  labels <- fit_labels(labels, 0.5 * place$width, (place$height - below - above) / length(rows))
  margins <- c(below, labels$width + place$line, above, place$line)
  values <- c(span, reference, estimate, lower, upper, unlist(beside))
  limits <- if (any(is.finite(values))) range(values, finite = TRUE) else c(0, 1)
  open_panel(place, margins, limits, c(max(rows, 1) + 0.5, 0.5))

  abline(h = rows, col = "grey92")
  abline(v = reference, col = "grey45", lty = "dashed")
  axis(1, cex.axis = 0.8, mgp = c(0, 0.6, 0), tcl = -0.3)
  box(col = "grey45")
  draw_title(title, 1, 1.3, par("pin")[[1]] + place$line)
  if (!length(rows)) {
    return(text(mean(limits), 1, "None", col = "grey35"))
  }
  text(par("usr")[[1]], rows, labels$text, pos = 2, cex = labels$size, xpd = NA)
  if (!is.null(beside)) draw_beside(beside, rows, labels$size)
  segments(as.double(lower), rows, as.double(upper), rows, col = main_colour, lwd = 2)
  points(estimate, rows, pch = 19, col = main_colour, cex = labels$size * 1.2)
  absent <- ifelse(is.na(estimate), "NA", "")
  text(par("usr")[[1]], rows, absent, pos = 4, cex = labels$size * 0.85, col = "grey35")
}

draw_beside <- function(beside, rows, size) {
  points(beside[[1]], rows, pch = 5, col = second_colour, cex = size)
  legend(
    par("usr")[[2]], par("usr")[[4]], names(beside),
    xjust = 1, yjust = 0, pch = 5, col = second_colour, cex = 0.8, bty = "n", xpd = NA
  )
}

draw_heat_map <- function(counts, title, place) {
  k <- nrow(counts)
  named <- unique(round(seq(1, k, length.out = if (k > most_labels) 12 else k)))
  shortest <- min(place$width, place$height)
  labels <- fit_labels(rownames(counts)[named], 0.25 * shortest, 0.5 * shortest / length(named))
  edge <- labels$width + 2.2 * place$line
  side <- max(min(place$width - place$line, place$height - 2 * place$line) - edge, 0.1 * shortest)
  upright <- labels$width > 0.9 * side / length(named)
  under <- if (upright) edge else 3 * place$line
  above <- 1.6 * place$line
  spare <- c(place$height - under - above, place$width - edge) - side
  margins <- pmax(c(under, edge, above, 0) + spare / 2, 0)
  open_panel(place, margins, c(0.5, k + 0.5), c(k + 0.5, 0.5), xaxs = "i")

  share <- counts / max(counts, 1e-9)
  shades <- rgb(colorRamp(c("white", main_colour))(as.vector(share)), maxColorValue = 255)
  used <- which(counts > 0)
  across <- col(counts)[used]
  down <- row(counts)[used]
  rect(across - 0.5, down - 0.5, across + 0.5, down + 0.5, col = shades[used], border = NA)
  box(col = "grey45")
  draw_counts(counts, share, side / k)

  gap <- 0.3 * place$line * k / side
  text(0.5 - gap, named, labels$text, adj = 1, cex = labels$size, xpd = NA)
  text(
    named, k + 0.5 + gap, labels$text,
    adj = if (upright) 1 else c(0.5, 1), srt = 90 * upright, cex = labels$size, xpd = NA
  )
  draw_title(title, 3, 0.4, side)
  sides <- names(dimnames(counts))
  if (!is.null(sides)) {
    draw_title(sides[[1]], 2, edge / place$line - 1.4, side)
    draw_title(sides[[2]], 1, under / place$line - 2, side)
  }
}

# Counts are written where they can be read.
draw_counts <- function(counts, share, cell) {
  if (nrow(counts) > most_labels) {
    return()
  }
  shown <- formatC(round(as.vector(counts), 1), format = "f", digits = 1, drop0trailing = TRUE)
  size <- size_to_fit(c(shown, "00"), 0.85 * cell)
  if (size >= 0.45) {
    text(col(counts), row(counts), shown, cex = size, col = ifelse(share > 0.75, "white", "black"))
  }
}
