#!/usr/bin/env bash
# Runs the tests and the linters, and sets up what they need in .venv/ and .cache/.
#
#   scripts/test.sh [go] [c] [r] [python] [lint]    all of them if none is named
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/test-setup.sh

test_go() {
  # shellcheck disable=SC2046
  go test -race $(go list ./... | grep -v /tests/abi)
}

test_c() {
  need_programs c++=g++ make=make cmake=cmake pkg-config=pkg-config
  go test -count=1 ./tests/abi # Go's test cache cannot see what the library was built from.
}

test_r() {
  set_up_r
  Rscript -e 'testthat::test_dir("bindings/R/tests/testthat", reporter = "check",
    package = "hragree", load_package = "installed")'
  bash bindings/R/tests/install.sh
}

test_python() {
  need_programs java=default-jre-headless # For Spark.
  set_up_python
  pytest bindings/python/tests
  bash bindings/python/tests/install.sh
}

test_lint() {
  set_up_golangci_lint
  golangci-lint run
  set_up_python
  ruff check
  ruff format --check
  mypy --config-file bindings/python/pyproject.toml bindings/python/src
  set_up_r
  Rscript -e 'lints <- lintr::lint_dir("."); print(lints); quit(status = length(lints) > 0)'
}

[ $# -gt 0 ] || set -- go c r python lint
for part; do
  if ! declare -F "test_$part" >/dev/null; then
    echo "There is no part '$part'. Choose from go, c, r, python and lint." >&2
    exit 2
  fi
done
need_go
need_programs cc=gcc git=git
installed=$(mktemp -d)
trap 'rm -rf "$installed"' EXIT

# A part stops at its first failure, and the other parts still run.
summary='' failures=0
for part; do
  echo "==== $part"
  started=$SECONDS
  set +e # Under `if` or `||`, bash would ignore -e inside the part.
  (set -e && "test_$part")
  status=$?
  set -e
  outcome=ok
  if [ $status -ne 0 ]; then outcome=FAILED failures=$((failures + 1)); fi
  summary+=$(printf '%-7s %-7s %4d s' "$part" $outcome $((SECONDS - started)))$'\n'
done
printf '==== summary\n%sparts: %d passed, %d failed\n' "$summary" $(($# - failures)) $failures
[ $failures -eq 0 ]
