# Adds a role's trailer. A person can commit even where that fails.
stone gate --prepare-commit-msg="$1" || [ -z "${STONE_ROLE:-}" ] || exit 1
