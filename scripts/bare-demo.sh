#!/bin/sh
# Runs the demo with a copy of a compiled stone, outside the checkout, in an empty HOME, with only
# git and a shell's everyday tools on PATH: no node, npm, deno or python.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin" "$work/home"
cp "$1" "$work/bin/stone"
for name in git sh cat cp env grep ls mkdir mv rm sed; do
  ln -s "$(command -v "$name")" "$work/bin/$name"
done
cd "$work/home"
env -i HOME="$work/home" PATH="$work/bin" "$work/bin/stone" demo </dev/null
