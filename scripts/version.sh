#!/bin/sh
# Prints the version. It stands in the R package's DESCRIPTION, because R needs it there as a literal.
set -eu
sed -n 's/^Version: *\([0-9.]*\).*/\1/p' "$(dirname "$0")/../bindings/R/DESCRIPTION"
