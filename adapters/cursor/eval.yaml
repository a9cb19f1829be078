# From Cursor's documentation: the program has not been run. It has no flag for a role, so the
# role's text goes before the prompt.
run:
  ask: [cursor-agent, -p, --trust, --model, $model, --output-format, stream-json, --, $prompt]
  with: [
    cursor-agent,
    -p,
    --trust,
    --force,
    --model,
    $model,
    --output-format,
    stream-json,
    --,
    "$role_text\n\n$prompt",
  ]
  without: [
    cursor-agent,
    -p,
    --trust,
    --force,
    --model,
    $model,
    --output-format,
    stream-json,
    --,
    $prompt,
  ]

env:
  all: { HOME: $home, USERPROFILE: $home, CURSOR_CONFIG_DIR: $home/.cursor }
home:
  .agents: {}
  .claude: {}
  .codex: {}
  .cursor: { from: $CURSOR_CONFIG_DIR, login: [auth.json], link: [cli-config.json] }

sandbox:
  - variables: [CURSOR_API_KEY]
    reads: [.config/cursor/auth.json]

output_where: { type: result }
output:
  report: result
  error: { where: { type: result, is_error: true }, last: result }
  tool_calls: { where: { type: tool_call, subtype: started }, count: subtype }
  input_tokens: { last: [usage.inputTokens, usage.cacheWriteTokens] }
  cache_read_tokens: usage.cacheReadTokens
  output_tokens: usage.outputTokens

errors:
  - { is: usage_limit, text: You.ve hit your (?:usage|free requests) limit }
  - {
      is: fatal,
      text: 'Authentication required|invalid api key|api key is invalid|\b401\b|Cannot use this model',
    }
  - {
      is: harness,
      text: '\b(?:429|50[0234])\b|rate.?limit|resource.exhausted|connection',
    }
