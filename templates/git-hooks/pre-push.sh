if ! command -v stone > /dev/null; then
  echo "Cannot find stone on PATH, so the gate cannot run: install it, or push with --no-verify" >&2
  exit 1
fi
stone_refs="$(cat)"
printf '%s\n' "$stone_refs" | stone gate --pre-push -- "$@" || exit $?
# The rest of this hook gets the same input.
if [ -n "$stone_refs" ]; then
  exec <<STONE_REFS
$stone_refs
STONE_REFS
fi
