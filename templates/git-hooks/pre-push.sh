if command -v stone > /dev/null; then
  stone_refs="$(cat)"
  printf '%s\n' "$stone_refs" | stone gate --pre-push -- "$@" || exit $?
  # The rest of this hook gets the same input.
  if [ -n "$stone_refs" ]; then
    exec <<STONE_REFS
$stone_refs
STONE_REFS
  fi
else
  echo "Cannot find stone on PATH, so the gate did not run. To get it, see .cornerstone/WORKFLOW.md, or release_url in .cornerstone/config.yaml" >&2
  # A person can push all the same, and a role cannot.
  [ -z "${STONE_ROLE:-}" ] || exit 1
fi
