# `--setting-sources project` leaves out the user's own instructions, skills and hooks. HOME stays
# as it is, so a stored login still works, and `--settings` brings back the keys that lead to one.
run:
  ask: [
    claude,
    -p,
    --model,
    $model,
    --max-budget-usd,
    $budget,
    --output-format,
    stream-json,
    --verbose,
    --tools,
    "",
    --setting-sources,
    project,
    --strict-mcp-config,
    --no-session-persistence,
    --settings,
    $home/.claude/settings.json,
    --,
    $prompt,
  ]
  with: [
    claude,
    -p,
    --agent,
    $role,
    --model,
    $model,
    --max-budget-usd,
    $budget,
    $turn_limit,
    --output-format,
    stream-json,
    --verbose,
    --permission-mode,
    acceptEdits,
    --setting-sources,
    project,
    $servers,
    --strict-mcp-config,
    --no-session-persistence,
    --settings,
    $home/.claude/settings.json,
    --allowedTools,
    $tools,
    --,
    $prompt,
  ]
  without: [
    claude,
    -p,
    --model,
    $model,
    --max-budget-usd,
    $budget,
    $turn_limit,
    --output-format,
    stream-json,
    --verbose,
    --permission-mode,
    acceptEdits,
    --setting-sources,
    project,
    $servers,
    --strict-mcp-config,
    --no-session-persistence,
    --settings,
    $home/.claude/settings.json,
    --allowedTools,
    $tools,
    --,
    $prompt,
  ]

home:
  .claude:
    from: $CLAUDE_CONFIG_DIR
    login: [.credentials.json]
    settings:
      settings.json:
        - env
        - apiKeyHelper
        - awsAuthRefresh
        - awsCredentialExport
        - gcpAuthRefresh
        - proxyAuthHelper
        - forceLoginMethod
        - forceLoginOrgUUID
        - modelOverrides
        - skipWebFetchPreflight
        - autoMemoryEnabled
    # Memory stays on, as in a plain session, but starts empty and ends with the trial.
    sets:
      settings.json: { autoMemoryDirectory: $home/.claude/memory }

endpoint_variables: ^(?:ANTHROPIC_|CLAUDE_CODE_(?:USE_|EFFORT_|SUBAGENT_)|MAX_THINKING_)

# These need no approval. Naming Grep or Glob here would add tools that a plain session lacks.
tools:
  default: [Read, Edit, Write, Bash, Skill]
server: { args: [--mcp-config, $file], tools: [mcp__$name] }
turn_limit:
  args: [--max-turns, $turns]
  reached: { type: result, subtype: error_max_turns }

output_where: { type: result }
output:
  report: result
  error: { where: { type: result, is_error: true }, last: [result, errors.0] }
  cost_usd: total_cost_usd
  turns: num_turns
  tool_calls: { where: { type: assistant }, count: message.content.*.input }
  # `modelUsage` covers subagents, and `usage` does not.
  input_tokens: { last: [modelUsage.*.inputTokens, modelUsage.*.cacheCreationInputTokens] }
  cache_read_tokens: modelUsage.*.cacheReadInputTokens
  output_tokens: modelUsage.*.outputTokens

errors:
  - { is: fatal, where: { type: result, api_error: no_credential } }
  - { is: fatal, where: { type: result, api_error_status: [401, 403, 404] } }
  # A refused key is tried for minutes. One refusal may be a login that is being renewed.
  - {
      is: fatal,
      where: { subtype: api_retry, error_status: [401, 403], attempt: 2 },
      at_once: true,
    }
  - { is: budget, where: { type: result, subtype: error_max_budget_usd } }
  - { is: limit, where: { type: result, subtype: error_max_turns } }
  - { is: harness, where: { type: result, terminal_reason: api_error } }
  - { is: harness, where: { subtype: api_retry } }
