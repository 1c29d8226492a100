libs <- file.path(R_PACKAGE_DIR, paste0("libs", R_ARCH))
dir.create(libs, recursive = TRUE, showWarnings = FALSE)
stopifnot(file.copy(c(paste0("hragree", SHLIB_EXT), Sys.glob("symbols.rds")), libs, TRUE))

# The engine goes beside libs/, not into it: it is no R extension, and .onLoad() finds it by path.
engine <- file.path(R_PACKAGE_DIR, "engine")
dir.create(engine, showWarnings = FALSE)
stopifnot(file.copy(paste0("built/libhragree", SHLIB_EXT), engine, TRUE))
