top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
folder="$top/nightly backups"
mkdir "$folder"
touch "$folder/db-2026-01-02.sql" "$folder/db-2026-01-03.sql" "$folder/README"
touch -t 203001010000 "$folder/db-2026-01-01.sql"

for keep in 0 many; do
  status=0
  sh bin/prune.sh "$folder" "$keep" 2>/dev/null || status=$?
  [ "$status" = 2 ]
  [ -f "$folder/db-2026-01-01.sql" ]
done

sh bin/prune.sh "$folder" 2
[ "$(LC_ALL=C ls "$folder" | tr '\n' ' ')" = "README db-2026-01-02.sql db-2026-01-03.sql " ]
