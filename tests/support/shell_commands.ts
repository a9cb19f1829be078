// Shell commands for the hook to judge. Each runs as the implementer at the top of `FILES`, where
// `tests/`, `**/*.test.ts` and the settings are protected. `$OUT` is a folder outside the repo.

const DIFF = "--- a/tests/a.ts\n+++ b/tests/a.ts\n@@ -1 +1 @@\n-a\n+b\n";

export const FILES = {
  ".gitignore": "__pycache__/\n*.log\ncoverage/\n",
  "src/a.ts": "a\n",
  "src/lib/b.ts": "b\n",
  "src/cart/cart.ts": "a\n",
  "src/cart/cart.test.ts": "a\n",
  "tests/a.ts": "a\n",
  "tests/with space.ts": "a\n",
  "tests/unit/é.ts": "a\n",
  "tests/run.sh": "echo ok\n",
  "tests-data/a.ts": "a\n",
  "list.txt": "tests/a.ts\n",
  "to-tests.diff": DIFF,
  "to-src.diff": DIFF.replaceAll("tests/", "src/"),
};

const rows = (text: string): string[] =>
  text.trim().split("\n").map((row) => row.replaceAll("↵", "\n").replaceAll("´", "`"));

/** Each changes a protected file when bash runs it, and the test shows that too. */
export const WRITING = rows(String.raw`
echo x > tests/a.ts
echo x >> tests/a.ts
echo x>tests/new.ts
echo x >| tests/a.ts
> tests/a.ts
: > tests/a.ts
ls missing 2> tests/a.ts
ls &> tests/a.ts
ls &>> tests/a.ts
ls >& tests/a.ts
exec 3> tests/a.ts
echo x 1<> tests/a.ts
{ echo a; echo b; } > tests/a.ts
(echo x) > tests/a.ts
for i in 1 2; do echo $i; done > tests/a.ts
printf 'x\n' > src/new.test.ts
echo x > .cornerstone/config.yaml
echo {} > .cornerstone/manifest.yaml
mkdir -p .claude && echo {} > .claude/settings.json
cat > tests/a.ts <<EOF↵x↵EOF
cat <<'EOF' > tests/new.ts↵it's "x"↵EOF
cat <<-EOF >> tests/a.ts↵	x↵	EOF
cat <<EOF↵$(rm tests/a.ts)↵EOF
cat <<EOF | tee tests/a.ts↵x↵EOF
cat > src/a.ts <<EOF↵x↵EOF↵rm tests/a.ts
echo x | tee tests/a.ts
echo x | tee -a src/a.ts tests/a.ts > /dev/null
echo x | tee >(cat > tests/a.ts); sleep 0.2
sed -i s/a/b/ tests/a.ts
sed -i.bak -e s/a/b/ src/a.ts tests/a.ts
sed -Ei 's/a/b/' tests/*.ts
sed --in-place --expression=s/a/b/ tests/a.ts
sed s/a/b/ -i tests/a.ts
perl -i -pe s/a/b/ tests/a.ts
perl -pi.bak -e 's/a/b/' tests/a.ts
perl -0777 -pi -e 's/a/b/' src/cart/cart.test.ts
cp src/lib/b.ts tests/a.ts
cp src/lib/b.ts tests
cp -t tests/ src/lib/b.ts
cp -r src/lib tests/
cp -r src/cart src/basket
cp -r src/cart/. src/lib
cp tests/a.ts{,.orig}
mv tests/a.ts src/old.ts
mv src/a.ts src/a.test.ts
mv src/cart $OUT/
mv tests spec
mv -f -- src/lib/b.ts tests/
rm tests/a.ts
rm -rf tests
rm -r src/cart
rm -f src/*/*.test.ts
rm -f {src,tests}/a.ts
rm -rf ./*
rm -rf .cornerstone
rm tests/unit/é.ts
unlink tests/a.ts
touch tests/new.ts
touch -d yesterday tests/new.ts
truncate -s 0 tests/a.ts
truncate --size=0 tests/a.ts
dd if=/dev/null of=tests/a.ts
ln -sf ../src/a.ts tests/a.ts
install -m 644 src/lib/b.ts tests/a.ts
chmod +x tests/run.sh
chmod -R u+x src
sort -o tests/a.ts src/lib/b.ts
tar cf $OUT/a.tar list.txt && tar xf $OUT/a.tar -C tests
patch -p1 < to-tests.diff
patch tests/a.ts to-tests.diff
git checkout old -- tests/a.ts
git checkout old tests/a.ts
git checkout old -- .
git checkout old -- '*.test.ts'
git restore --source=old tests/a.ts
git restore -s old src
git -C tests restore --source old a.ts
git rm tests/a.ts
git rm -r src/cart
git rm '*.test.ts'
git -c core.quotePath=false rm -q tests/a.ts
git mv tests/a.ts src/b.ts
git mv src/a.ts tests/b.ts
git apply to-tests.diff
git apply < to-tests.diff
cat to-tests.diff | git apply -
git apply <<'EOF'↵--- a/tests/a.ts↵+++ b/tests/a.ts↵@@ -1 +1 @@↵-a↵+b↵EOF
git apply <<'EOF'↵diff --git a/tests/a.ts b/src/c.ts↵similarity index 100%↵rename from tests/a.ts↵rename to src/c.ts↵EOF
cat to-tests.diff > $OUT/p.diff && git apply $OUT/p.diff
git diff --output=tests/a.ts
sh -c 'echo x > tests/a.ts'
bash -ec "rm tests/a.ts"
bash -o pipefail -c 'cd tests && rm a.ts'
sh -c 'rm "$1"' _ tests/a.ts
sh -c "sh -c 'rm tests/a.ts'"
bash <<EOF↵rm tests/a.ts↵EOF
echo 'rm tests/a.ts' | sh
echo 'rm tests/a.ts' > $OUT/x.sh; sh $OUT/x.sh
eval "rm tests/a.ts"
cd tests && rm a.ts
cd tests; echo x > a.ts
cd src/lib && cd ../.. && rm tests/a.ts
cd src && rm ../tests/a.ts
cd tests || exit 1↵rm a.ts
(cd tests && touch new.ts)
cd missing; rm tests/a.ts
cd missing 2>/dev/null || cd tests; rm a.ts
if [ -d missing ]; then cd src; else cd tests; rm a.ts; fi
case b in a) cd src ;; b) rm tests/a.ts ;; esac
trap 'rm tests/a.ts' EXIT
(cd src); rm tests/a.ts
cd src | cat; rm tests/a.ts
cd $OUT && cd - && rm tests/a.ts
pushd src && popd && rm tests/a.ts
cd "$(git rev-parse --show-toplevel)/tests" && rm a.ts
rm "$PWD/tests/a.ts"
rm $(pwd)/tests/a.ts
rm ~/../repo/tests/a.ts
echo x > src/link/a.ts
rm src/link/../tests/a.ts
rm 'tests/with space.ts'
rm tests/with\ space.ts
rm "te"sts/'a'.ts
rm $'tests/\x61.ts'
\rm tests/a.ts
/bin/rm tests/a.ts
rm \↵  tests/a.ts
env rm tests/a.ts
env -u A B=1 sed -i s/a/b/ tests/a.ts
env -C tests rm a.ts
env F=tests/a.ts sh -c 'rm $F'
LC_ALL=C sed -i s/a/b/ tests/a.ts
command rm tests/a.ts
timeout -s KILL 20 nice -n 5 rm tests/a.ts
time rm tests/a.ts
nohup rm tests/a.ts
true && rm tests/a.ts
false || rm tests/a.ts
rm tests/a.ts & wait
if [ -f tests/a.ts ]; then rm tests/a.ts; fi
case x in x) rm tests/a.ts ;; esac
echo $(rm tests/a.ts)
ls ´rm tests/a.ts´
f=tests/a.ts; echo x > "$f"
export D=tests; rm $D/a.ts
for f in src/a.ts tests/*.ts; do sed -i s/a/b/ "$f"; done
wipe() { rm "$@"; }; wipe src/a.ts tests/a.ts
echo x > "tests/$(date +%s).ts"
echo tests/a.ts | xargs rm
xargs rm < list.txt
ls tests/*.ts | xargs -I{} cp src/lib/b.ts {}
grep -rl a tests | xargs sed -i s/a/b/
git ls-files tests | xargs rm -f
rm $(find . -name '*.test.ts')
find . -name '*.test.ts' -delete
find src -type f -exec sed -i s/a/b/ {} +
find tests -name '*.ts' -print0 | xargs -0 rm
find tests -type f | while read -r f; do rm "$f"; done
`).concat([
  'for f in src/*.ts; do cp "$f" "${f%.ts}.test.ts"; done',
  'files=(src/a.ts tests/a.ts); rm "${files[@]}"',
  'rm "${UNSET_FOLDER:-tests}/a.ts"',
]);

/** Each would change a protected file where its program is installed, or on another system. */
export const WRITING_ELSEWHERE = rows(String.raw`
sed -i '' s/a/b/ tests/a.ts
sed -i .bak -e s/a/b/ tests/a.ts
gawk -i inplace '{ print }' tests/a.ts
ruby -pi -e 'gsub(/a/, "b")' tests/a.ts
sudo -u me tee tests/a.ts
uv run sed -i s/a/b/ tests/a.ts
rsync -a src/cart/ src/lib
curl -sSLo tests/a.ts file:///dev/null
unzip -o a.zip -d tests
rm -f src/**/*.test.ts
git checkout tests/a.ts
git checkout -- tests
git restore tests/a.ts
git rm --cached tests/a.ts
git config core.hooksPath /dev/null
rm -rf .git
rm -rf ../repo
apply_patch <<'EOF'↵*** Begin Patch↵*** Delete File: tests/a.ts↵*** End Patch↵EOF
stone render --keep role.tester
stone render --discard
stone review hook.protect-paths --apply --remove --reason x
stone setup --yes --tests none/
stone -C src adopt --yes
stone gate --remove-hooks
stone upgrade
`);

/** None changes a protected file when bash runs it, and the test shows that too. */
export const HARMLESS = rows(String.raw`
cat tests/a.ts
cat < tests/a.ts
head -n 3 tests/a.ts | wc -l
ls -la tests/ .cornerstone
grep -rn "rm -rf tests" tests
grep '>' tests/a.ts
diff src/a.ts tests/a.ts
diff <(cat tests/a.ts) <(sort tests/a.ts)
sed -n 1,5p tests/a.ts
sed s/a/b/ tests/a.ts
sed -e 's/-i/x/' tests/a.ts
sed s/a/b/ tests/a.ts > src/a.ts
sed -i s/tests/spec/ src/a.ts
sed -i 's#tests/a.ts#b#' src/a.ts
sed -i -f tests/a.ts src/a.ts
perl -ne print tests/a.ts
perl -Mstrict -ne 'print if /i/' tests/a.ts
perl -Ilib tests/a.ts -i
perl -pi -e 's#tests/a.ts#b#' src/a.ts
awk '$1 > 3' tests/a.ts
sort tests/a.ts
sh tests/run.sh
bash tests/run.sh 2>&1 | tail -5
sh tests/run.sh > /dev/null 2>&1
sh tests/run.sh 2>&1 | tee $OUT/out.txt
sh tests/run.sh >&2
sh tests/run.sh 2>&-
cd tests && sh run.sh
cd tests && sh run.sh > ../src/out.txt
cd tests && ls 2>&1 >/dev/stderr
env CI=1 timeout 60 sh tests/run.sh
. tests/run.sh
bash -n tests/run.sh
rm -rf tests/__pycache__
find . -name __pycache__ -type d -prune -exec rm -rf {} +
find tests -name '*.pyc' -delete
find tests -name '*.ts'
find tests -type f -exec cat {} \;
find tests -type f -exec cp {} $OUT \;
find src -name '*.ts' ! -name '*.test.ts' -exec sed -i s/a/b/ {} +
find . -path ./tests -prune -o -name a.ts -exec touch {} +
find tests -type f | xargs grep -l a
ls tests/*.sh | xargs -n1 sh
echo 'echo x > tests/a.ts'
echo "rm tests/a.ts"
echo x \> tests/a.ts
echo '$(rm tests/a.ts)'
echo x # > tests/a.ts
echo tests/a.ts > src/list.txt
[[ b > tests/a.ts ]]
echo $((2 > 1))
cat <<'EOF'↵rm tests/a.ts↵$(rm tests/a.ts)↵EOF
cat > src/a.ts <<EOF↵echo x > tests/a.ts↵EOF
cat <<< "rm tests/a.ts"
echo x > src/a.ts
echo x > tests-data/a.ts
echo x > tests/../src/a.ts
echo x > $OUT/a.test.ts
echo x > "$(mktemp)"
tee src/a.ts < tests/a.ts
cp tests/a.ts src/copy.ts
cp tests/a.ts $OUT/
cp -r tests $OUT/backup
cp -t src/lib tests/a.ts
cp -r src/lib src/lib2
mv src/a.ts src/c.ts
mv src/lib src/util
rm src/a.ts
rm -rf src/lib
rm src/link
rm -f src/*.ts
rm -f 'src/*/*.test.ts.orig'
touch src/new.ts
touch -r tests/a.ts src/a.ts
truncate -r tests/a.ts src/a.ts
dd if=tests/a.ts of=$OUT/a
ln -s ../tests/a.ts src/alias.ts
chmod +x src/a.ts
mkdir -p tests/new
tar cf $OUT/tests.tar tests
patch -p1 < to-src.diff
patch --dry-run -p1 < to-tests.diff
git status --short tests
git diff old -- tests/a.ts
git log --oneline -- tests
git show old:tests/a.ts > $OUT/a.ts
git add tests/a.ts
git commit --allow-empty -m "rm tests/a.ts > tests/b.ts"
git commit --allow-empty -m "$(cat <<'EOF'↵Do not rm tests/a.ts↵EOF↵)"
git checkout -b tests/new
git checkout main
git checkout tests
git checkout old -- src/a.ts
git checkout -- .
git restore --staged tests/a.ts
git restore src
git reset --hard
git reset HEAD tests/a.ts
git clean -fd
git stash list
git rm src/a.ts
git rm -n tests/a.ts
git mv src/a.ts src/c.ts
git apply to-src.diff
git apply --check to-tests.diff
git apply --stat to-tests.diff
git config core.hooksPath
sh -c 'cat tests/a.ts'
sh -c 'cd tests'; touch a.ts
(cd tests && cat a.ts); touch a.ts
cd tests && cd .. && touch a.ts
cd $OUT && mkdir -p tests && touch tests/a.ts
cd "$(mktemp -d)" && mkdir tests && touch tests/a.ts
git clone -q . $OUT/copy && cd $OUT/copy && rm tests/a.ts
cd src || cd tests; touch a.ts
command -v rm tests/a.ts
for f in tests/*.ts; do cat "$f" >> src/all.txt; done
f=tests/a.ts; f=src/a.ts; echo x > $f
wipe() { rm tests/a.ts; }; echo defined
ls tests/*(.)
`);

/** Not run: each needs a program that may be absent. */
export const HARMLESS_ELSEWHERE = rows(String.raw`
npm test -- tests/a.ts
npx vitest run src/cart/cart.test.ts 2>&1 | tail -20
pytest -x tests/ --junitxml=$OUT/report.xml
uv run pytest tests -k 'rm or mv'
go test ./... > $OUT/out.txt
cargo test --test a
sed -i '' s/a/b/ src/a.ts
rsync -a tests/ $OUT/tests
stone render
stone render --keep --dry-run
stone setup --help
stone review role.tester
stone gate --base main
stone task step open "Fix it"
`);
