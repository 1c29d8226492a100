#!/usr/bin/env bash
# Installs the Python package in each supported way, and runs both main functions from outside
# the checkout. The `python` on PATH must have the package's dependencies and `build`.
set -euo pipefail

repo=$(cd "$(dirname "$0")/../../.." && pwd)
python=$(python -c 'import sys; print(sys.executable)')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A repository of the files as they stand, so that nothing built or ignored can help.
mkdir "a copy"
git -C "$repo" ls-files -z --cached --others --exclude-standard |
  tar -C "$repo" --null --ignore-failed-read -T - -cf - | tar -C "a copy" -xf -
git -C "a copy" init --quiet
git -C "a copy" add --all
git -C "a copy" -c user.name=test -c user.email=test@example.invalid commit --quiet --message copy

try() {
  "$python" -m pip install --quiet --disable-pip-version-check --no-deps --target "$1" "$2"
  PYTHONPATH=$work/$1 "$python" - "$work/$1" <<'PYTHON'
import importlib.metadata, pathlib, sys
import hragree

folder = pathlib.Path(hragree.__file__).parent
assert folder.parent.samefile(sys.argv[1]), folder
assert (folder / "py.typed").exists()
assert hragree.__version__ == importlib.metadata.version("hragree")
assert hragree.hr_agreement(list("aabb"), list("abbb")).kappa == 0.5
x, y = ({"document": ["p", "q"], "site": ["Oslo", site]} for site in ("Rome", "Bern"))
assert hragree.gr_extract_agreement(x, y).table.percent_agreement[0] == 0.5
PYTHON
  echo "ok: Python package from $1"
}

try git "git+file://$work/a%20copy#subdirectory=bindings/python"
try folder "./a copy/bindings/python"

# `build` makes the wheel from the sdist, as pip does.
"$python" -m build --outdir dist "a copy/bindings/python" >build.log 2>&1 || {
  cat build.log
  exit 1
}
rm -rf "a copy"
try sdist dist/*.tar.gz
wheel=$(echo dist/*.whl)
[[ $wheel != *-any.whl ]]
PATH=/nonexistent try wheel "$wheel"
