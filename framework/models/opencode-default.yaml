harness: opencode
models: [opencode-go/deepseek-v4.1-flash, opencode-go/glm-5.3-flash]
status: active
reviewed: "2026-12-25"
defaults:
  role_models: {}
  instruction_file_max_lines: 300
