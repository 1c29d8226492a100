# shellcheck shell=bash
# What the parts of test.sh need. Sourced by it, in the root of the checkout.

golangci_lint_version=v2.15.0
golangci_lint_bin=$PWD/.cache/golangci-lint-$golangci_lint_version
r_library=$PWD/.cache/R

export HRAGREE_REPO=$PWD
export PATH=$PWD/.venv/bin:$golangci_lint_bin:$PATH
export R_LIBS=$r_library${R_LIBS:+:$R_LIBS}
export GOLANGCI_LINT_CACHE=$PWD/.cache/golangci-lint
export PIP_DISABLE_PIP_VERSION_CHECK=1

# System packages are installed only for root. Anyone else gets the command, and the part fails.
install_debian_packages() {
  [ $# -gt 0 ] || return 0
  if [ "$(id -u)" -ne 0 ] || ! command -v apt-get >/dev/null; then
    echo "The tests need more software. On Debian or Ubuntu, install it with:" >&2
    echo "  sudo apt-get install $*" >&2
    return 1
  fi
  echo "Installing $*"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Each argument is program=debian-package.
need_programs() {
  local pair missing=''
  for pair; do
    command -v "${pair%=*}" >/dev/null || missing+=" ${pair#*=}"
  done
  # shellcheck disable=SC2086
  install_debian_packages $missing
}

# Debian's Go is too old, so this is the one tool that is never installed here.
need_go() {
  go list -m >/dev/null || sh scripts/build-shared.sh # It says what to install, and fails.
}

set_up_golangci_lint() {
  [ -x "$golangci_lint_bin/golangci-lint" ] ||
    GOBIN=$golangci_lint_bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_lint_version"
}

# The bindings are built afresh once in each run; $installed remembers that from part to part.
set_up_python() {
  [ ! -e "${installed:?}/python" ] || return 0
  need_programs python3=python3
  if [ ! -x .venv/bin/pip ]; then
    python3 -c 'import ensurepip' 2>/dev/null || install_debian_packages python3-venv
    python3 -m venv .venv
  fi
  .venv/bin/pip install --quiet './bindings/python[test]'
  touch "$installed/python"
}

set_up_r() {
  [ ! -e "${installed:?}/r" ] || return 0
  need_programs R=r-base-core make=make
  local missing
  missing=$(Rscript -e '
    fields <- read.dcf("bindings/R/DESCRIPTION", c("Imports", "Suggests"))
    wanted <- c("lintr", "remotes", trimws(sub("[(].*", "", unlist(strsplit(fields[!is.na(fields)], ",")))))
    cat(sprintf("r-cran-%s", tolower(setdiff(wanted, .packages(all.available = TRUE)))))')
  # shellcheck disable=SC2086
  install_debian_packages $missing
  mkdir -p "$r_library"
  R CMD INSTALL --clean --library="$r_library" bindings/R
  touch "$installed/r"
}
