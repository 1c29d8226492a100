#!/usr/bin/env bash
# Installs the R package in each supported way, from outside the checkout, and runs it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset HRAGREE_REPO

quietly() { "$@" >log 2>&1 || { cat log; echo "failed: $*" >&2; exit 1; }; }

try_library() {
  quietly Rscript -e 'library(hragree, lib.loc = commandArgs(TRUE))
    sheet <- data.frame(document = 1:4, site = c("a", "b", "b", "a"))
    other <- data.frame(document = 1:4, site = c("a", "b", "b", "b"))
    stopifnot(hr_agreement(sheet$site, other$site)$kappa == 0.5)
    stopifnot(gr_extract_agreement(sheet, other)$table$percent_agreement == 0.75)' "$1"
  echo "ok: $2"
}

# A repository of the working tree, so that changes not yet committed are tried too.
source="$work/a checkout"
mkdir "$source" folder remote
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -C "$source" -xf -
git init -q "$source"
git -C "$source" add -A
git -C "$source" -c user.name=test -c user.email=test@example.invalid commit -qm "Working tree"
git clone -q --bare "$source" origin.git

quietly R CMD INSTALL -l folder "$source/bindings/R"
try_library folder "R CMD INSTALL of the folder"

quietly Rscript -e 'remotes::install_git(commandArgs(TRUE), subdir = "bindings/R", git = "external",
  lib = "remote", dependencies = FALSE, upgrade = "never", force = TRUE, repos = NULL)' \
  "file://$work/origin.git"
try_library remote "remotes::install_git()"

# The tarball must stand alone. The test suite has its own run, so the check leaves it out.
quietly R CMD build "$source/bindings/R"
rm -rf "$source"
echo 'options(repos = c(CRAN = paste0("file://", Sys.getenv("EMPTY_REPOSITORY"))))' >offline.R
mkdir -p empty/src/contrib
touch empty/src/contrib/PACKAGES
EMPTY_REPOSITORY="$work/empty" R_PROFILE_USER="$work/offline.R" \
  quietly R CMD check --no-manual --no-tests hragree_*.tar.gz
if grep -E 'WARNING|ERROR' hragree.Rcheck/00check.log; then
  cat hragree.Rcheck/00check.log
  exit 1
fi
try_library hragree.Rcheck "R CMD check of the tarball, $(tail -1 hragree.Rcheck/00check.log)"

# Go may share a folder with the compiler, so it is hidden behind a command that is not found.
mkdir no-go
printf '#!/bin/sh\nexit 127\n' >no-go/go
chmod +x no-go/go
if PATH="$work/no-go:$PATH" R CMD INSTALL -l folder hragree_*.tar.gz >log 2>&1 ||
  ! grep -q "Install Go" log; then
  cat log
  echo "failed: no advice on a missing Go" >&2
  exit 1
fi
echo "ok: the message for a missing Go"
