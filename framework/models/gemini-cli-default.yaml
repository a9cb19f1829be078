harness: gemini-cli
vendor: google
models: [gemini-2.5-pro]
status: active
reviewed: "2026-12-25"
defaults:
  role_models: {}
  instruction_file_max_lines: 300
