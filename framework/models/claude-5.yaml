harness: claude-code
vendor: anthropic
models: [claude-opus-5-5, claude-sonnet-5-5, claude-sonnet-5-6]
status: active
reviewed: "2026-12-25"
defaults:
  role_models:
    default: claude-sonnet-5-6
    planner: claude-opus-5-5
    reviewer: claude-opus-5-5
  instruction_file_max_lines: 300
