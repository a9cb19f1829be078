# Records a role's commit in a note.
stone gate --post-commit || true
