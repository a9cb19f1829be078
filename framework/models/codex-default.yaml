harness: codex
vendor: openai
models: [gpt-5.5, gpt-6.2-sol]
status: active
reviewed: "2026-12-25"
defaults:
  role_models: {}
  instruction_file_max_lines: 300
