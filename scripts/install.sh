#!/bin/sh
# Builds the library and installs it with its header, pkg-config file and CMake package.
#
#   scripts/install.sh [PREFIX]    PREFIX is /usr/local if left out; DESTDIR is put before it
set -eu
umask 022
root=$(dirname "$0")/..
prefix=${DESTDIR:-}${1:-/usr/local}
version=$(sh "$root/scripts/version.sh")
major=${version%%.*}

case $(uname -s) in
MINGW* | MSYS*) library=bin/libhragree.dll soname='' ;;
Darwin) library=lib/libhragree.$version.dylib soname=libhragree.$major.dylib link_name=libhragree.dylib ;;
*) library=lib/libhragree.so.$version soname=libhragree.so.$major link_name=libhragree.so ;;
esac

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig" "$prefix/lib/cmake/hragree"
HRAGREE_SONAME=$soname sh "$root/scripts/build-shared.sh" "$prefix/$library"
if [ -n "$soname" ]; then
  ln -sf "${library#lib/}" "$prefix/lib/$soname"
  ln -sf "$soname" "$prefix/lib/$link_name"
fi
install -m 644 "$root/include/hragree.h" "$prefix/include/"

fill_in() {
  sed "s|@VERSION@|$version|; s|@MAJOR@|$major|; s|@LIBRARY@|$library|" "$root/packaging/$1.in" >"$2/$1"
}
fill_in hragree.pc "$prefix/lib/pkgconfig"
fill_in hragree-config.cmake "$prefix/lib/cmake/hragree"
fill_in hragree-config-version.cmake "$prefix/lib/cmake/hragree"
echo "Installed hragree $version in $prefix"
