# Gemini CLI cannot start as a role, and a replaced system prompt loses the list of skills. So the
# role's text goes before the prompt.
run:
  ask: [
    gemini,
    --model,
    $model,
    --approval-mode,
    default,
    --output-format,
    stream-json,
    --prompt=$prompt,
  ]
  with: [
    gemini,
    --model,
    $model,
    --approval-mode,
    yolo,
    --output-format,
    stream-json,
    "--prompt=$role_text\n\n$prompt",
  ]
  without: [
    gemini,
    --model,
    $model,
    --approval-mode,
    yolo,
    --output-format,
    stream-json,
    --prompt=$prompt,
  ]

env:
  all: { GEMINI_CLI_HOME: $home, GEMINI_CLI_TRUST_WORKSPACE: "true" }
home:
  .agents: {}
  .gemini:
    from: $GEMINI_CLI_HOME/.gemini
    login: [oauth_creds.json, .env]
    link: [google_accounts.json, gemini-credentials.json, installation_id]
    settings:
      settings.json:
        - security.auth
        - privacy
        - general.enableAutoUpdate
        - general.enableAutoUpdateNotification

endpoint_variables: ^(?:GOOGLE_|GEMINI_SYSTEM_MD)

sandbox:
  - variables: [GEMINI_API_KEY*, GEMINI_CLI_CUSTOM_HEADERS, GEMINI_DEFAULT_AUTH_TYPE]
  - when: GOOGLE_CLOUD_PROJECT
    reads: [.config/gcloud/application_default_credentials.json]

output_where: { type: result }
output:
  report: { where: { type: message, role: assistant }, join: content, restart: { type: tool_use } }
  error: error.message
  tool_calls: { where: { type: tool_use }, count: tool_id }
  input_tokens: stats.input
  cache_read_tokens: stats.cached
  # Thinking is in the total and not in `output_tokens`.
  output_tokens: { sum: stats.total_tokens, minus: stats.input_tokens }

# The exit code is the HTTP status modulo 256. 41 is a missing key, 44 a sandbox that did not
# start, and 53 the limit of turns.
errors:
  - { is: balance, exit: 146 }
  - { is: balance, text: Your prepayment credits are depleted, at_once: true }
  - is: usage_limit
    where: { type: result, status: error }
    finds:
      error.message: 'You have exhausted your (?:daily quota|capacity on this model\. Your quota)[^\]]*'
  - { is: usage_limit, text: "TerminalQuotaError: .*" }
  - { is: sandbox, exit: 44 }
  - { is: fatal, exit: [41, 52, 145, 147, 148] }
  - { is: fatal, text: API key not valid }
  - { is: limit, exit: 53 }
  - { is: harness, where: { type: result, status: error } }
  - { is: harness, text: 'Attempt \d+ failed|RESOURCE_EXHAUSTED' }

reset_times:
  - 'quota will reset after (?:(?<days>\d+) ?d(?:ays?)?[, ]*)?(?:(?<hours>\d+) ?h(?:rs?|ours?)?[, ]*)?(?:(?<minutes>\d+) ?m(?:in(?:ute)?s?)?(?![a-z])[, ]*)?(?:(?<seconds>[\d.]+) ?s)?'
