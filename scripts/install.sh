#!/bin/sh
# Installs stone for the current user. Needs curl or wget, and tar.
# The braces make the shell read the whole script first, so one that is cut off does nothing.
{
  set -eu

  # The release script fills in these two.
  built_in_url=''
  built_in_version=''

  usage() {
    cat <<'END'
Usage: install.sh [--url URL] [--version VERSION] [--dir FOLDER]

  --url      Where the releases are served (or STONE_RELEASE_URL)
  --version  The version, or "latest" (or STONE_VERSION)
  --dir      The folder to install in (or STONE_INSTALL_DIR; default: ~/.local/bin)
END
  }

  fail() {
    printf 'Cannot install stone: %s\n  %s\n' "$1" "$2" >&2
    exit "${3:-1}"
  }

  has() { command -v "$1" >/dev/null 2>&1; }

  download() {
    if has curl; then
      curl --fail --silent --show-error --location --globoff --retry 2 --connect-timeout 30 \
        --speed-limit 1 --speed-time 60 --output "$2" --url "$1"
    else
      wget -q -T 60 -t 3 -O "$2" -- "$1"
    fi || fail "the download of $1 failed" "Check the address, the version and the network"
  }

  checksum() {
    if has sha256sum; then sha256sum; else shasum -a 256; fi <"$1" | awk '{ print $1 }'
  }

  url=${STONE_RELEASE_URL:-$built_in_url}
  version=${STONE_VERSION:-${built_in_version:-latest}}
  dir=${STONE_INSTALL_DIR:-${HOME:+$HOME/.local/bin}}
  while [ $# -gt 0 ]; do
    case $1 in
      -h | --help) usage && exit ;;
      --url=* | --version=* | --dir=*) flag=${1%%=*} value=${1#*=} ;;
      --url | --version | --dir)
        [ $# -gt 1 ] || fail "$1 needs a value" "See install.sh --help" 2
        flag=$1 value=$2
        shift
        ;;
      *) fail "there is no option \"$1\"" "See install.sh --help" 2 ;;
    esac
    shift
    case $flag in
      --url) url=$value ;;
      --version) version=$value ;;
      --dir) dir=$value ;;
    esac
  done
  [ -n "$url" ] || fail "no release address is set" "Pass --url, or set STONE_RELEASE_URL" 2
  [ -n "$dir" ] || fail "there is no folder to install in" "Pass --dir, or set HOME" 2
  url=${url%/}
  case $dir in /*) ;; *) dir=$PWD/$dir ;; esac
  dir=${dir%/}

  has curl || has wget || fail "neither curl nor wget is on PATH" "Install one of them"
  has sha256sum || has shasum || fail "neither sha256sum nor shasum is on PATH" "Install one of them"
  system="$(uname -s) $(uname -m)"
  case $system in
    "Linux x86_64" | "Linux amd64") target=x86_64-unknown-linux-gnu ;;
    "Linux aarch64" | "Linux arm64") target=aarch64-unknown-linux-gnu ;;
    "Darwin x86_64") target=x86_64-apple-darwin ;;
    "Darwin arm64") target=aarch64-apple-darwin ;;
    MINGW* | MSYS* | CYGWIN*) fail "this script is not for Windows" "Run install.ps1" ;;
    *) fail "there is no build for $system" "Run it from a clone, with scripts/stone" ;;
  esac

  # Beside the binary, so that the last step is a rename.
  [ ! -d "$dir/stone" ] || fail "$dir/stone is a folder" "Move it away, or pass another --dir"
  { mkdir -p "$dir" && work=$(mktemp -d "$dir/.stone-install.XXXXXX"); } ||
    fail "$dir is not writable" "Pass another --dir"
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM

  if [ "$version" = latest ]; then
    case $url in
      # GitHub keeps the newest release's files at another address.
      */releases/download) download "${url%/download}/latest/download/latest" "$work/latest" ;;
      *) download "$url/latest" "$work/latest" ;;
    esac
    version=$(awk 'NR == 1 { sub(/\r$/, ""); print substr($1, 1, 40) }' "$work/latest")
  fi
  version=${version#v}
  case $version in
    '' | [!0-9]* | *[!0-9A-Za-z.-]*) fail "\"$version\" is not a version" "Pass one such as --version 2.0.0" ;;
  esac

  archive=stone-$target.tar.gz
  download "$url/v$version/SHA256SUMS" "$work/sums"
  expected=$(awk -v name="$archive" \
    '{ sub(/\r$/, "") } $2 == name || $2 == "*" name { print tolower($1); exit }' "$work/sums")
  [ -n "$expected" ] || fail "SHA256SUMS of $version lists no $archive" "Choose another version"
  download "$url/v$version/$archive" "$work/archive"
  [ "$(checksum "$work/archive")" = "$expected" ] ||
    fail "$archive does not match its checksum" "Nothing was changed. Try again, then tell whoever serves it"

  tar -xzOf - stone <"$work/archive" >"$work/stone" ||
    fail "$archive cannot be unpacked" "Check the free space in $dir"
  chmod 755 "$work/stone"
  [ "$("$work/stone" --version </dev/null)" = "$version" ] ||
    fail "the download does not run here as stone $version" "Nothing was changed. On Linux it needs glibc"
  mv -f "$work/stone" "$dir/stone"

  printf 'Installed stone %s: %s\n' "$version" "$dir/stone"
  case :$PATH: in
    *":$dir:"* | *":$dir/:"*)
      found=$(command -v stone || true)
      [ "${found%/*}" = "$dir" ] || [ "${found%/*}" = "$dir/" ] ||
        printf 'Another stone comes first on PATH: %s\n' "$found"
      ;;
    *) printf 'Hooks call stone by name: add %s to PATH in your shell profile\n' "$dir" ;;
  esac
  echo 'Next: stone demo'
}
