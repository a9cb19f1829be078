# What `stone eval mine` knows of test runners, package managers, languages and commit messages.
# Every pattern is a regular expression, unless its comment says otherwise.

# How to run some test files and no others. The first row that fits is used.
#   calls:   finds the runner in the test command, or in a script that the command runs.
#   files:   the test files that it runs. A commit's other test files are only copied.
#   home:    the tests run in the nearest folder above them that has this file.
#   takes:   how it is told of a file: by `files`, `folders`, `modules` (a.b), `stems` or `classes`.
#   each:    what stands for one of them, `{}` by default. `joined` goes between two.
#   as:      what replaces the text that `calls` found.
#   adds:    flags that it gets too.
#   only:    a flag whose `{}` stands for all of them, or for the tests that `cases` finds in the files.
#   usual:   the command where the repo's own does not show the runner, as with `make test`.
#            With `named_in`, one of those files (plain names) must name the runner.
runners:
  - name: Vitest
    calls: '\bvitest(?! typecheck| bench)(?: (?:run|watch|dev)\b)?'
    files: &javascript '(?:[.-](?:test|spec)(?:-d)?|(?:^|/)__tests__/[^/]+)\.[cm]?[jt]sx?$'
    home: package.json
    adds: --run --coverage.enabled=false
  - name: Jest
    calls: '\bjest(?:\.js)?|\breact-scripts test'
    files: *javascript
    home: package.json
    adds: --ci --coverage=false --watchAll=false --runTestsByPath
  - name: Mocha, AVA, tap, Jasmine or Node
    calls: '\b(?:_?mocha|ava|tape?|jasmine|borp)|\b(?:node|tsx)(?= (?:\S+ )*--test(?: |$))'
    files: '^(?!(?:.*/)?(?:_*(?:fixtures?|helpers?|support|utils?|snapshots)_*/|(?:_[^/]*|helpers?|setup|common)\.\w+$)).*(?<!\.d)\.[cm]?[jt]sx?$'
    home: package.json
  - { name: Bun, calls: '\bbun test', files: *javascript, home: package.json, each: "./{}" }
  - { name: Deno, calls: '\bdeno test', files: '(?:^|[/._])test\.[cm]?[jt]sx?$' }
  - name: Django
    calls: '\bmanage\.py test'
    files: &unittest '(?:^|/)test[^/]*\.py$'
    takes: modules
  - { name: unittest, calls: '-m unittest(?: discover\b.*)?', files: *unittest, as: -m unittest }
  - name: pytest
    calls: '\bpy\.?test'
    files: '(?:^|/)(?:test[^/]*|[^/]*_test)\.py$'
    usual: python3 -m pytest
    named_in: [pyproject.toml, tox.ini, setup.cfg, noxfile.py, Makefile, pytest.ini]
  - name: Go
    calls: '\bgo test'
    files: '_test\.go$'
    home: go.mod
    takes: folders
    each: "./{}"
    adds: -count=1
    cases: '^func ((?:Test|Example|Fuzz)\w*)\('
    only: "-run=^({})$"
    usual: go test
  - name: Cargo
    calls: '\bcargo (?:test|nextest run)'
    files: '(?:^|/)tests/(?:[^/]+|[^/]+/main)\.rs$'
    home: Cargo.toml
    takes: stems
    each: "--test={}"
    usual: cargo test
  - { name: RSpec, calls: '\brspec', files: '_spec\.rb$' }
  - { name: Rails, calls: '\brails test', files: '_test\.rb$' }
  - name: Rake
    calls: '\brake test'
    files: '(?:^|/)(?:test_[^/]*|[^/]*_test)\.rb$'
    joined: ","
    only: "TEST={{}}"
  - name: Maven
    calls: '\bmvnw?(?: \S+)*? (?:test|verify)'
    files: &jvm '(?:(?:^|/)Test\w*|Tests?|TestCase|Spec)\.(?:java|kt|scala|groovy)$'
    takes: classes
    adds: -Dsurefire.failIfNoSpecifiedTests=false
    joined: ","
    only: "-Dtest={}"
  - { name: Gradle, calls: '\bgradlew? test', files: *jvm, takes: classes, each: "--tests={}" }
  - name: .NET
    calls: '\bdotnet test'
    files: 'Tests?\.[cf]s$'
    takes: classes
    each: "FullyQualifiedName~{}"
    joined: "|"
    only: "--filter={}"
  - { name: PHPUnit or Pest, calls: '\b(?:phpunit|pest)|\bartisan test', files: 'Test\.php$' }
  - { name: Mix, calls: '\bmix test', files: '_test\.exs$' }
  - name: Swift
    calls: '\bswift test'
    files: 'Tests?\.swift$'
    takes: classes
    each: "--filter={}"

commands:
  # A command that runs a script of package.json. The group is the script's name.
  script: '^(?:(?:npm|pnpm|yarn)(?: run(?:-script)?)?|bun run|node --run)(?: -\S+)* ([\w:.-]+)'
  # Programs that only measure coverage, whose thresholds a few files cannot meet.
  coverage: "(?<=^| )(?:nyc|c8) .*$"
  # Flags that make no sense for a few files, with their values.
  dropped: '^--?(?:cov(?:er\w*)?(?:[-.=].*)?|check-coverage|experimental-test-coverage|watch\w*|run|workspace|all|all-targets|tests|lib|doctest-\S+)$'
  # The word after one of these is its value, and no test file.
  valued: "^(?:-[rcp]|--(?:require|import|loader|file|config|opts|ignore|exclude|deselect|rootdir|root|dir|project|import-map|cov))$"
  # A compiler's first complaint, which says more than the test runner's last words.
  compile_error: '^\S+\.go:\d+:\d+: .*|^error\[E\d+\]: .*'
  # What a shell or an interpreter says of a program that is not there, besides exit code 127.
  missing: '^\S*python[\d.]*: No module named \S+$|^error: no such command: .*|^.*Command "\S+" not found.*|^error: Failed to spawn: .*'

installs:
  # A set-up made of these commands alone depends on `inputs` alone, so commits can share it.
  plain: '^(?:npm (?:ci|install|i)|(?:pnpm|yarn|bun) (?:install|i|ci)|yarn$|corepack enable|uv sync|(?:poetry|pdm) (?:install|sync)|(?:\S*python3? -m )?\S*pip3? install|python3? -m venv|\. \S*/activate|echo \S+ > \S*/\.gitignore|go mod download|cargo fetch|bundle install|composer install|mix deps\.get)(?: |$)'
  inputs: '(?:^|/)(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-(?:lock|workspace)\.yaml|\.npmrc|\.yarnrc(?:\.yml)?|bun\.lockb|[\w-]+\.lock|pyproject\.toml|setup\.(?:py|cfg)|[\w-]*requirements[\w/-]*\.txt|go\.(?:mod|sum|work)|Cargo\.toml|Gemfile|[\w-]+\.gemspec|composer\.json|mix\.exs|patches/[^/]+\.patch)$'
  # Unless it installs a copy of the code, or one of the `manifests` has it build something.
  copies: '\bpip3? install (?:.* )?(?<!-e |--editable )["'']?\.(?:[/\["'' ]|$)|--no-editable'
  manifests: '(?:package\.json|\.toml|\.py|\.txt)$'
  builds: '"(?:prepare|prepublish|(?:pre|post)?install)": *"(?!(?:npx )?(?:husky|simple-git-hooks|lefthook|only-allow|patch-package)\b[^"&;|]*")|\b(?:ext_modules|ext-modules|maturin|[Cc]ython|scikit.build|mesonpy|mypyc)\b|^\.(?:\[.*)?$'
  # `launcher` goes before a runner's `usual` command. `isolate` goes before an install that would
  # change the user's own environment, and `tests` then goes before the tests.
  environments:
    - { calls: '^uv sync\b', launcher: uv run }
    - { calls: '^poetry\b', launcher: poetry run }
    - { calls: '^pdm\b', launcher: pdm run }
    - calls: "^(?:python3? -m )?pip3? install "
      isolate: "python3 -m venv .venv && echo '*' > .venv/.gitignore && . .venv/bin/activate"
      tests: . .venv/bin/activate

code:
  comment: '^\s*(?://|#(?![\[!])|/?\*|--\s|""")'
  import: '^\s*(?:import\b|from \S+ import\b|use |using |require\b|#include)|\brequire\('
  # Each group is the name that the line declares.
  declarations:
    - '^\s*(?:(?:export|default|pub(?:\([^)]*\))?|public|static|abstract|final|async|const|unsafe|open|data|sealed|declare)\s+)*(?:function\*?|def|defp|fn|fun|class|interface|struct|enum|trait|type|module|record)\s+(?:self\.)?([\w$]+)'
    - '^func (?:\(\w+ \*?[A-Z][^)]*\) )?(\w+)'
    - '^\s*(?:public|protected)\s[^=(]*?(\w+)\s*\('
    - '^\s{1,4}(?:(?:static|async|get|set)\s+)*(?!(?:if|for|while|switch|catch|function|return)\b)([\w$]+)(?:<[^>]*>)?\([^()]*\)(?:: [^=;]+)? \{$'
    - '^(?:(?:export|pub)\s+)?(?:const|let|var|static|val)\s+([\w$]+)'
    - '^(?:module\.)?exports\.([\w$]+)\s*='
    - '^[\w$]+\.prototype\.([\w$]+)\s*='
    - '^([\w$]+)(?:\s*:[^=]+)?\s*=(?!=)'
    - '^(\w+)\(\) *\{'
  # The group is a kind of error.
  raises: '\b(?:raise|throw new) ([A-Z]\w+)(?<!\bError)\b'
  # Each group is a field, an option or a member of an enum.
  members:
    - '^\s+(?:(?:pub|public|readonly)\s+)*["'']?([\w$]+)["'']?\??\s*(?::|=(?!=))'
    - '\b(?:self|this|opts|options|config|settings)\??\.([\w$]+)'
    - '^\s+([A-Z]\w*)(?:\s+[\w*\[]|[,(]|$)'

messages:
  # A subject that says that behaviour does not change, or that states no task.
  no_task: '^(?:(?:chore|style|refactor|perf|tests?|docs?|ci|build|release|wip)(?:\([^)]*\))?!?:|revert\b|fixup!|squash!|merge\b|bump\b|release\b|refactor|rename\b|.*\blinting$|.*\breview comments\b|clean ?up\b|code clean|v?\d+\.\d+\S*$|(?:add|fix|updat|improv|mor)\w* (?:\w+ ){0,2}tests?\b|(?:address|apply|respond to)\w* .*\b(?:review|feedback|comments|suggestions)\b)'
  # A subject that gives the means, and not the end.
  tells_how: '^(?:\w+(?:\([^)]*\))?!?: *)?(?:use|switch to) '
  # A sentence of the body that does the same.
  recipe: '^\W*(?:(?:instead|also|now|so|simply|just),? )?(?:we (?:now )?)?(?:use|switch to|anchor|compare|collect|guard|wrap|cache|call|iterate|loop|move|track|cast|coerce|swap|reorder|materiali[sz]e|add an? (?:\S+ ){0,4}(?:check|guard|lookahead|lookbehind|branch|condition|helper|call)\b)s? |\b(?:fix|solve|resolve)(?:e?[sd])? (?:(?:this|it|that|the \w+) )?by\b|^\W*the (?:fix|solution)\b'
  # A sentence about the commit's tests or its making, which an agent has no use for.
  aside: '\b(?:add|includ|updat|extend)\w* (?:\S+ ){0,5}test(?:s|case)?\b|\btests? (?:\S+ ){0,2}(?:added|pass|passes|cover|covers)\b|\btest_\w+|\badds? Test\w+|\bgenerated with\b|\b(?:with|in|see|by|at)\W*$(?<!:)|^\W*(?:thanks|verified|tested|reported by|cherry picked from)\b'
  # Words that do not say what a change is about.
  filler: >-
    a add added adds address an and are as at be better bug bugfix bugs by case cases change changed
    changes close closes code correct edge error feat feature few fix fixed fixes fixing for from
    handle handling improve improved improvement improvements in into is issue issues it make minor
    misc more new now of on or pr problem properly regression resolve resolves small some support
    test tests that the this to tweak two typo update updated updates various when with also consider incorrect
    simplify util utility utils well wrong
  changelog: '(?:^|/)(?:change(?:s|log)|history|news|releases?)(?:\.\w+)?$|^(?:\.changeset|changelog\.d|newsfragments)/'
