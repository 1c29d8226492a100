# The engine goes beside libs/, not into it: it is no R extension, and .onLoad() finds it by path.
install <- function(file, folder) {
  dir.create(file.path(R_PACKAGE_DIR, folder), recursive = TRUE, showWarnings = FALSE)
  stopifnot(file.copy(file, file.path(R_PACKAGE_DIR, folder), overwrite = TRUE))
}

libs <- paste0("libs", R_ARCH)
install(paste0("hragree", SHLIB_EXT), libs)
if (file.exists("symbols.rds")) install("symbols.rds", libs)
install(paste0("built/libhragree", SHLIB_EXT), "engine")
