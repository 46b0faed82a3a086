# shellcheck shell=bash
# What the set-up scripts share. Sourced, never run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# An installed espbench has these scripts, and not the tool's source.
is_checkout() { [[ -d $root/tool ]]; }

if [[ ${XDG_CACHE_HOME:-} == /* ]]; then
    cache=$XDG_CACHE_HOME/espbench
else
    cache=${HOME:-.}/.cache/espbench
fi

# Everything that set-up downloads without installing it lands here. cmake/deps.cmake and
# tool/support/installation.cpp look in the same place.
# shellcheck disable=SC2034
if is_checkout; then deps=$root/.deps; else deps=$cache/deps; fi

# provider_folder NAME: as cmake/providers.cmake finds it.
provider_folder() {
    compgen -G "$root/device/*/$1" || echo "$root/device/crypto/$1"
}

# The codec libraries that every build has, as cmake/codecs.cmake finds them.
default_codecs() {
    local name
    for name in "$root"/device/codecs/*/library.cmake; do
        name=$(basename "$(dirname "$name")")
        grep -q "^$name " "$root/device/crypto/providers.txt" || echo "$name"
    done
}

say() { echo "set-up: $*" >&2; }

die() {
    say "$*"
    exit 1
}

# keep FILE NAME and recall NAME FILE: what is slow to download or to build is kept in the cache
# folder for other checkouts. It goes after 30 days, so that Debian's fixes arrive.
keep() {
    { mkdir -p "$cache/kept" && cp "$1" "$cache/kept/$2.$$" && mv "$cache/kept/$2"{.$$,}; } ||
        say "$2 is not kept for other checkouts"
}
recall() {
    [[ -d $cache/kept ]] && find "$cache/kept" -type f -mtime +30 -delete &&
        [[ -f $cache/kept/$1 ]] && cp "$cache/kept/$1" "$2"
}

# Espressif's installer makes idf.py a shell function, which a script does not inherit.
has_idf() { [[ -f ${IDF_PATH:-}/tools/idf.py && -n ${IDF_PYTHON_ENV_PATH:-} ]]; }
idf() { "$IDF_PYTHON_ENV_PATH/bin/python" "$IDF_PATH/tools/idf.py" "$@"; }

is_debian_12() {
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release
}

# private_apt STATE ENTRY ARGUMENT...: apt-get on one sources.list entry, with its state in a
# folder of ours. It needs no root, checks signatures, and leaves the system's lists alone.
private_apt() {
    local state=$1 entry=$2
    shift 2
    local options=(-qq -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none"
        -o Dir::State::status=/dev/null # Or it wants the installed version, which the entry may lack.
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3 -o Acquire::Languages=none)
    mkdir -p "$state/lists/partial" "$state/cache" "$state/none"
    echo "$entry" >"$state/sources.list"
    apt-get "${options[@]}" update
    apt-get "${options[@]}" "$@"
}

# The Debian mirror that this machine uses.
debian_mirror() {
    # shellcheck disable=SC2016 # The placeholders are apt's own.
    apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
        awk '$1 ~ /^(bookworm|trixie|stable|oldstable)$/ && !found { print $2; found = 1 }'
}
