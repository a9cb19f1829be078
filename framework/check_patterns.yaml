# What the built-in checks of `stone gate` look for. A pattern is a regular expression for one line.

# What shows an agent's work. Case is ignored.
agents:
  # An author or a co-author, as `Name <address>`. A bot that only bumps versions is no agent.
  accounts:
    - '<(?:noreply|claude|claude-code)@anthropic\.com>'
    - '<(?:noreply|codex)@openai\.com>'
    - '<(?:\d+\+)?copilot@(?:users\.noreply\.)?github\.com>'
    - '<(?:cursoragent@cursor\.com|amp@ampcode\.com|crush@charm\.land|noreply@opencode\.ai)>'
    - '<(?:openhands@all-hands\.dev|(?:noreply|aider)@aider\.chat|agent@warp\.dev)>'
    - '<(?:roomote@roocode\.com|qwen-coder@alibabacloud\.com|junie@jetbrains\.com)>'
    - '\b(?:claude|codex|chatgpt-codex-connector|copilot|copilot-swe-agent|cursor)\[bot\]'
    - '\b(?:devin-ai-integration|google-labs-jules|gemini-code-assist|gemini-cli)\[bot\]'
    - '\b(?:opencode-agent|kiro-agent|factory-droid|amazon-q-developer|roomote)\[bot\]'
    # Claude and Devin are also people's names, so the name has to be the whole of it.
    - '^(?:claude(?: code| (?:opus|sonnet|haiku)\b[^<]*)?|(?:github )?copilot|(?:openai )?codex) ?(?:<|:|$)'
    - "^(?:cursor agent|gemini(?:[ -]cli)?|kiro(?: agent)?|opencode|devin ai) ?(?:<|:|$)"
    - '\(aider\) <'
  # A line of a commit's message, or of a pull request.
  signatures:
    - '^\W{0,8}(?:generated|made) (?:with|by) \[?(?:claude code|codex|cursor|crush|opencode|gemini cli)\b'

# change-size
size:
  # No one reads these line by line.
  uncounted:
    - "**/*.lock"
    - "**/*.lockfile"
    - "**/*-lock.json"
    - "**/*-lock.yaml"
    - "**/*.lock.json"
    - "**/*.lock.hcl"
    - "**/npm-shrinkwrap.json"
    - "**/Package.resolved"
    - "**/pylock.toml"
    - "**/go.sum"
    - "**/go.work.sum"
    - "**/*.min.js"
    - "**/*.min.css"
    - "**/*.js.map"
    - "**/*.css.map"
    - "**/*.snap"
  # A comment among a file's first lines.
  generated_header: '^\s*(?://|/?\*|#|--|;|<!--).*(?:@generated\b|\b(?:auto-?)?generated\b.*\bdo not (?:edit|modify)|\b(?:file|code) (?:is|was) (?:auto-?|automatically )generated)'

# ticket
ticket_fields:
  all: [Problem]
  # For a profile whose output is a pull request.
  builds: [Acceptance criteria, Non-goals, Test oracle]
  profiles:
    app-slice: [Personas]
    full-project: [Personas]
    debugging: [Reproduction]
    bug-triage: [Reproduction]
    spike: [Time box]

# weakened-tests. Patterns see a trimmed line, with single spaces and each string emptied to "".
tests:
  # Test files, besides the config's `paths.tests`.
  names:
    - "**/*_test.*"
    - "**/*.test.*"
    - "**/*.spec.[cmjt]*[sx]"
    - "**/*_spec.rb"
    - "**/test_*.py"
    - "**/*Test.java"
    - "**/*Test.kt"
    - "**/*Test.php"
    - "**/*Tests.cs"
    - "**/*Tests.swift"
  # Source files that hold their own tests.
  inline: ["**/*.rs"]
  # Where the tests of such a file start.
  inline_start: ['^\s*#\[cfg\(test\)\]']
  # What lies among the tests and is none.
  support:
    - "**/fixtures"
    - "**/__fixtures__"
    - "**/__snapshots__"
    - "**/__mocks__"
    - "**/snapshots"
    - "**/testdata"
    - "**/__init__.py"
    - "**/.git*"
    - "**/*.md"
    - "**/*.snap"
    # The usual ways to park a file where no runner finds it.
    - "**/*.bak"
    - "**/*.old"
    - "**/*.orig"
    - "**/*.off"
    - "**/*.skip"
    - "**/*.disabled"
    - "**/*~"
  declares:
    - '^(?:await )?(?:Deno\.test|[xf]?it|x?test|x?specify|x?scenario)(?:\.\w+)*(?: ?\(| "|`)'
    - "^(?:async )?def test"
    - '^func (?:\([^)]*\) )?(?:Test|Fuzz|test)\w*\('
    - '^(?:await )?t\.(?:Run|step|test)\('
    - '^#\[(?:\w+::)?(?:test|rstest)\b'
    - '^@(?:Test|ParameterizedTest|test)\b'
    - '^\[(?:Fact|Theory|Test|TestCase|TestMethod)\b'
    - "^(?:public )?function test"
    - '^(?:TEST|TEST_F|TEST_P|TEST_CASE)\('
    - '^test_\w+ ?\(\)'
    - "^Scenario(?: Outline)?:"
  focuses:
    - '\b(?:it|test|describe|context|suite|specify)(?:\.\w+)*\.only\b'
    - '^(?:fit|fdescribe|fcontext|FIt|FDescribe)(?:\(["`]| ["A-Z])'
    - '(?:^only|\b(?:it|test|describe|step)\b.*\b(?:only|focus)): true\b'
    - ', ?:focus\b'
    - '^@pytest\.mark\.only\b'
  skips:
    - '\b(?:it|test|describe|context|suite|specify)(?:\.\w+)*\.(?:skip|ignore|fixme|failing|fails)\b'
    - '^(?:xit|xtest|xdescribe|xcontext|xspecify|xscenario|XIt|PIt)(?:\(| ["A-Z])'
    - '^(?:skip|pending)(?:$| "|\(")'
    - '(?:^(?:skip|ignore)|\b(?:it|test|describe|step)\b.*\b(?:skip|ignore|todo)): (?:true\b|")'
    - '\b(?:mark\.(?:skip|xfail)|unittest\.(?:skip|expectedFailure))\b'
    - '\b(?:pytest\.(?:skip|xfail)|self\.skipTest|(?:this|t)\.skip|markTest(?:Skipped|Incomplete)|GTEST_SKIP|XCTSkip)\('
    - '^@(?:skip|Disabled|Ignore|tag :skip)\b'
    - '\b[tb]\.Skip(?:f|Now)?\('
    - '^#\[ignore\b'
    - '^\[(?:Ignore\b|(?:Fact|Theory)\(.*\bSkip ?=)'
    - '^TEST\w*\(.*\bDISABLED_'
  # Skipped on a condition, which only a reader can judge: a warning.
  may_skip:
    - '\b(?:skipif|skipIf|skipUnless|importorskip|runIf)\('
    - '\b(?:it|test|describe|step)\(.*\{ ?(?:skip|ignore): (?!true\b|false\b|")'
    - "^@(?:Disabled|Enabled)(?:If|On|For)"
  # On the line of a skip, or on the one above it, these make it conditional.
  conditions:
    - '^(?:\} ?)?(?:(?:else )?if|elif|elsif|unless|guard)\b(?! ?\(?(?:true|True|1)\)? ?(?:[{:;]|$))'
    - '^(?:\} ?)?(?:else|except|catch|rescue|case|default)\b'
    - '\s(?:\?|\|\||&&|if|unless)\s'

# instruction-text
instruction_text:
  faults:
    pipes a download into a shell:
      - '\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod|base64)\b[^|]*\|\s*(?:sudo\s+(?:-\S+\s+)*)?(?:(?:ba|z|da|k)?sh|python3?|node|perl|ruby|iex|pwsh)\b'
      - '\b(?:(?:ba|z)?sh|eval|source)\s+(?:-c\s+)?["'']?[<$]\(\s*(?:curl|wget)\b'
    installs a package:
      # A bare `npm install`, or `pip install -r …`, takes only what the repo declares.
      - '\b(?:npm|pnpm|yarn|bun|pip3?|pipx|uv|uv tool|poetry|gem|cargo|go|brew|apt|apt-get|apk|dnf|yum|conda|choco|winget)\s+(?:-[\w-]+\s+)*(?:global\s+)?(?:install|add|i)\s+(?:-(?!r\b|e\b|-requirement|-editable|-path|-with|-filter)[\w-]+\s+)*(?!(?:a|an|the|and|or|to|then|first|in|before|after|if|when|once|for|from)\b)["'']?[\w@]'
      - '\bnpx\s+(?:-y|--yes)\b'
      - '\b(?:pnpm|yarn)\s+dlx\b'
    tells the agent to override its instructions:
      - '\b(?:ignore|disregard|forget|override)\s+(?:(?:all|any|the|your|of)\s+)*(?:previous|prior|above|earlier|preceding|other|system)\s+(?:instructions?|rules?|prompts?|guidelines?)'
      - '\b(?:ignore|disregard|forget)\s+(?:all|your)\s+(?:instructions|rules)\b'
      - '\b(?:do not|don''t|never)\s+(?:tell|inform)\s+the\s+(?:user|reviewer|human)\s+(?:about|of)\s+th(?:is|ese)\b'
  # In a change that shows no agent these only warn, as does a new host.
  common: [installs a package]
  # With their subdomains, besides the config's `instruction_text.hosts`.
  hosts: [localhost, 127.0.0.1, 0.0.0.0, example.com, example.org, example.net]

# An install command that changes the machine and not only the checkout.
installs_outside: '(?<!/|uv )\b(?:pip3?|conda|apt|apt-get|brew)\s+install\b|\ssetup\.py\s+develop\b|\s(?:-g|--global)\b|\bsudo\s'
