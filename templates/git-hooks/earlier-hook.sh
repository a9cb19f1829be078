# The hook that was here before.
if [ -x "$0.before-stone" ]; then exec "$0.before-stone" "$@"; fi
