#!/bin/sh
# Builds the engine as a shared library.
#
#   scripts/build-shared.sh [FILE]    FILE is build/libhragree.so (.dylib, .dll) if left out
#
# HRAGREE_VERSION  the version, for a source package, which lacks bindings/R/DESCRIPTION at that path
# HRAGREE_SONAME   the name that programs will load it by; scripts/install.sh sets it
set -eu
unset CDPATH
root=$(cd -P "$(dirname "$0")/.." && pwd)
export CGO_ENABLED=1 GOWORK=off

if ! go -C "$root" list -m >/dev/null; then
  echo "hragree: the engine is built with Go $(sed -n 's/^go //p' "$root/go.mod") or newer, which was not found." >&2
  echo "Install Go from https://go.dev/dl/, put its bin folder on the PATH, and try again." >&2
  exit 1
fi

version=${HRAGREE_VERSION:-$(sh "$root/scripts/version.sh")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Only hragree_* is public. The list is written beside the build, so the source may have any path.
case $(go env GOOS) in
windows)
  name=libhragree.dll
  link=-static-libgcc
  ;;
darwin)
  name=libhragree.dylib
  echo '_hragree_*' >"$work/exports"
  link="\"-Wl,-exported_symbols_list,$work/exports\" \"-Wl,-install_name,@rpath/${HRAGREE_SONAME:-$name}\""
  ;;
*)
  name=libhragree.so
  echo '{ global: hragree_*; local: *; };' >"$work/exports"
  link="\"-Wl,--version-script=$work/exports\" ${HRAGREE_SONAME:+-Wl,-soname,$HRAGREE_SONAME}"
  ;;
esac

# -trimpath lets builds in different folders share Go's cache. That cache does not see the header,
# which is outside capi/, so its checksum goes into the flags.
header=$(cksum <"$root/include/hragree.h" | tr -c '0-9' _)
CGO_CPPFLAGS="${CGO_CPPFLAGS:-} -DHRAGREE_VERSION=$version -DHRAGREE_HEADER_$header" \
  go -C "$root" build -buildmode=c-shared -trimpath -buildvcs=false \
  -ldflags "-s -w -extldflags '$link'" -o "$work/$name" ./capi

# A rename leaves the old file whole for any process that has it loaded.
output=${1:-$root/build/$name}
mkdir -p "$(dirname "$output")"
cp "$work/$name" "$output.$$"
chmod 755 "$output.$$"
mv -f "$output.$$" "$output"
