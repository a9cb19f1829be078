# The hook that was here before. `pre-commit install` adds .legacy to this file's name.
stone_earlier="${0%.legacy}.before-stone"
if [ -x "$stone_earlier" ]; then exec "$stone_earlier" "$@"; fi
