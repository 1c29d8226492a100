#!/usr/bin/env bash
# Times hragree beside its peers, and sets up what that needs in .cache/bench/. See README.md.
#
#   bench/run.sh [PATTERN...] [--seed N] [--markdown] [--through INTERFACES] [--list]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/test-setup.sh

export BENCH_HOME=$PWD/.cache/bench
export R_LIBS=$BENCH_HOME/R
python=$BENCH_HOME/venv/bin/python

# unless_current STEP PATH...: runs STEP if a file under the paths changed since it last passed.
unless_current() {
  local step=$1 state
  shift
  state=$(find "$@" -type f ! -name '*.o' ! -name '*.so' ! -name '*.pyc' -exec cksum {} + | sort | cksum)
  if [ "$state" != "$(cat "$BENCH_HOME/$step.done" 2>/dev/null)" ]; then
    echo "${step//_/ }" >&2
    "$step" >&2
    echo "$state" >"$BENCH_HOME/$step.done"
  fi
}

install_peers() {
  need_programs python3=python3 cc=gcc make=make R=r-base-core
  [ -x /usr/bin/time ] || install_debian_packages time
  python3 -c 'import ensurepip' 2>/dev/null || install_debian_packages python3-venv
  # shellcheck disable=SC2046
  install_debian_packages $(Rscript -e 'wanted <- c("jsonlite", "psych", "vcd", "boot")
    cat(sprintf("r-cran-%s", setdiff(wanted, .packages(all.available = TRUE))))')
  python3 -m venv "$BENCH_HOME/venv"
  "$python" -m pip install --quiet -r bench/requirements.txt
}

build_c_host() {
  sh scripts/build-shared.sh "$BENCH_HOME/libhragree.so"
  cc -std=c11 -O2 -pedantic -Wall -Wextra -Werror -Iinclude bench/speed/host.c -o "$BENCH_HOME/host" \
    -L"$BENCH_HOME" -lhragree -Wl,-rpath,"$BENCH_HOME"
}

build_python_package() {
  "$python" -m pip install --quiet --no-deps --no-build-isolation --force-reinstall ./bindings/python
}

build_r_package() {
  R CMD INSTALL --clean --no-docs --library="$R_LIBS" bindings/R >"$BENCH_HOME/R.log" 2>&1 ||
    { cat "$BENCH_HOME/R.log" && false; }
}

build_command_line() {
  go build -o "$BENCH_HOME/hragree" ./cmd/hragree
}

need_go
mkdir -p "$R_LIBS"
engine=(go.mod go.sum engine capi include scripts/build-shared.sh bindings/R/DESCRIPTION)
unless_current install_peers bench/requirements.txt
unless_current build_c_host "${engine[@]}" bench/speed/host.c
unless_current build_python_package "${engine[@]}" bindings/python/{src,pyproject.toml,hatch_build.py}
unless_current build_r_package "${engine[@]}" bindings/R/{R,src,NAMESPACE}
unless_current build_command_line "${engine[@]}" cmd

# These pin OpenBLAS to an older kernel, which would slow the peers.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
PYTHONPATH=bench exec "$python" -m speed "$@"
