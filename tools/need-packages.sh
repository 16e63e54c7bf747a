#!/bin/sh
# Installs the named Debian packages, if they are missing. Elsewhere, it lists them.
set -eu
[ $# -gt 0 ] || exit 0

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Make sure you have the equivalents of: $*" >&2
  exit 0
fi

find_missing() {
  missing=
  for package in "$@"; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing="$missing $package"
    fi
  done
  [ -n "$missing" ] || exit 0
}

find_missing "$@"
# Another make may be installing the same packages. Wait for it, and look again.
exec 9<"$0"
flock --wait 1800 9
find_missing "$@"

as_root=
if [ "$(id -u)" != 0 ]; then
  if ! command -v sudo >/dev/null; then
    echo "Packages are missing, and there is no sudo. As root, run: apt-get install$missing" >&2
    exit 1
  fi
  as_root=sudo
fi

echo "Installing:$missing"
apt="$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300"
# One unreachable repository must not stop an install that the others can serve.
$apt update || echo "apt-get update failed; trying with the lists at hand" >&2
# shellcheck disable=SC2086 # one word per package
$apt install -y --no-install-recommends $missing >/dev/null 9<&-
