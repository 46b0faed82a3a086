#!/usr/bin/env bash
# CMake's compiler launcher (cmake/caching.cmake): ccache, with the checkout's paths made relative,
# so that different checkouts and build folders share what they compile.
# usage: compile-cached.sh CHECKOUT RELATIVE_CHECKOUT COMPILER ARGUMENT...
set -euo pipefail
checkout=$1 relative=$2
shift 2

# ccache's own base_dir misses the paths that Clang gets through -Xclang.
command=()
for word in "$@"; do
    case $word in
    "$PWD"/*) word=${word#"$PWD"/} ;;
    "-I$PWD"/*) word=-I${word#"-I$PWD"/} ;;
    "$checkout"/*) word=$relative${word#"$checkout"} ;;
    "-I$checkout" | "-I$checkout"/*) word=-I$relative${word#"-I$checkout"} ;;
    esac
    command+=("$word")
done

if [[ " $* " != *" -x c++-header "* ]]; then
    export CCACHE_BASEDIR=$checkout CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1 CCACHE_PCH_EXTSUM=1
    export CCACHE_SLOPPINESS=pch_defines,time_macros
    exec ccache "${command[@]}"
fi

# A precompiled header names the folder that it was made in, so each build makes its own. ccache
# knows it by FILE.sum instead: the hash of the headers that it was made from.
"$@"
while (($#)); do
    case $1 in
    -o) output=$2 ;;
    -MF) dependencies=$2 ;;
    esac
    shift
done
sed 's/\\$//' "$dependencies" | xargs printf '%s\n' | grep -v cmake_pch | tr '\n' '\0' |
    xargs -0 cat | cksum >"$output.sum"
