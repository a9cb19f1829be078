release="${STONE_RELEASE_URL:-${CONFIGURED_RELEASE_URL:-}}"
if [ -z "$release" ]; then
  echo "Cannot install stone: set release_url in .cornerstone/config.yaml and run 'stone render', or set the CI variable STONE_RELEASE_URL" >&2
  exit 1
fi
case "$(uname -s)-$(uname -m)" in
  Linux-x86_64) target=x86_64-unknown-linux-gnu ;;
  Linux-aarch64) target=aarch64-unknown-linux-gnu ;;
  Darwin-x86_64) target=x86_64-apple-darwin ;;
  Darwin-arm64) target=aarch64-apple-darwin ;;
  *) echo "Cannot install stone: use a Linux or macOS runner" >&2; exit 1 ;;
esac
archive="stone-$target.tar.gz"
stone_folder="$(mktemp -d)"
for file in "$archive" SHA256SUMS; do
  curl --fail --silent --show-error --location --retry 3 \
    --output "$stone_folder/$file" --url "${release%/}/v<%version%>/$file"
done
expected="$(awk -v name="$archive" '$2 == name || $2 == "*" name { print $1 }' "$stone_folder/SHA256SUMS")"
if command -v sha256sum > /dev/null; then
  actual="$(sha256sum < "$stone_folder/$archive")"
else
  actual="$(shasum -a 256 < "$stone_folder/$archive")"
fi
if [ -z "$expected" ] || [ "${actual%% *}" != "$expected" ]; then
  echo "Cannot install stone: $archive does not match its line in SHA256SUMS" >&2
  exit 1
fi
tar -xzf "$stone_folder/$archive" -C "$stone_folder" stone
