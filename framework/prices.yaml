# List prices in USD for a million tokens, with which `stone usage` estimates. They are the base
# rates: a subscription, a long context or a longer-lived cache is priced otherwise. A repo's
# `eval.prices` wins over them.
source: the price table of LiteLLM 1.114.2
date: "2026-12-25"
models:
  claude-fable-5: { input: 10, output: 50, cache_read: 1, cache_write: 12.5 }
  claude-fable-5-1: { input: 10, output: 50, cache_read: 0.25, cache_write: 12.5 }
  claude-fable-5-2: { input: 8, output: 40, cache_read: 0.2, cache_write: 10 }
  claude-haiku-4-5: { input: 1, output: 5, cache_read: 0.1, cache_write: 1.25 }
  claude-haiku-5-5: { input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125 }
  claude-opus-4-5: { input: 5, output: 25, cache_read: 0.5, cache_write: 6.25 }
  claude-opus-4-6: { input: 5, output: 25, cache_read: 0.5, cache_write: 6.25 }
  claude-opus-4-7: { input: 5, output: 25, cache_read: 0.5, cache_write: 6.25 }
  claude-opus-4-8: { input: 5, output: 25, cache_read: 0.5, cache_write: 6.25 }
  claude-opus-5: { input: 5, output: 25, cache_read: 0.5, cache_write: 6.25 }
  claude-opus-5-5: { input: 4, output: 20, cache_read: 0.2, cache_write: 5 }
  claude-sonnet-4-5: { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 }
  claude-sonnet-4-6: { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 }
  claude-sonnet-5: { input: 2, output: 10, cache_read: 0.2, cache_write: 2.5 }
  claude-sonnet-5-5: { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5 }
  gemini-2.5-flash: { input: 0.3, output: 2.5, cache_read: 0.03 }
  gemini-2.5-pro: { input: 1.25, output: 10, cache_read: 0.125 }
  gemini-3-flash-preview: { input: 0.5, output: 3, cache_read: 0.05 }
  gemini-3.1-pro-preview: { input: 2, output: 12, cache_read: 0.2 }
  gemini-3.5-flash: { input: 1.5, output: 9, cache_read: 0.15 }
  gemini-3.6-flash: { input: 0.75, output: 3.75, cache_read: 0.075 }
  gemini-3.7-flash: { input: 0.75, output: 3.75, cache_read: 0.075 }
  gemini-3.8-flash: { input: 0.75, output: 3.75, cache_read: 0.075 }
  gemini-4-argon: { input: 4, output: 20, cache_read: 0.2 }
  gemini-4-carbon: { input: 4, output: 20, cache_read: 0.2 }
  gemini-4-hydrogen: { input: 1.5, output: 7.5, cache_read: 0.075 }
  gemini-4-neon: { input: 3, output: 15, cache_read: 0.15 }
  gpt-5: { input: 1.25, output: 10, cache_read: 0.125 }
  gpt-5-codex: { input: 1.25, output: 10, cache_read: 0.125 }
  gpt-5-mini: { input: 0.25, output: 2, cache_read: 0.025 }
  gpt-5.1: { input: 1.25, output: 10, cache_read: 0.125 }
  gpt-5.1-codex: { input: 1.25, output: 10, cache_read: 0.125 }
  gpt-5.1-codex-max: { input: 1.25, output: 10, cache_read: 0.125 }
  gpt-5.1-codex-mini: { input: 0.25, output: 2, cache_read: 0.025 }
  gpt-5.2: { input: 1.75, output: 14, cache_read: 0.175 }
  gpt-5.2-codex: { input: 1.75, output: 14, cache_read: 0.175 }
  gpt-5.3-codex: { input: 1.75, output: 14, cache_read: 0.175 }
  gpt-5.4: { input: 2.5, output: 15, cache_read: 0.25 }
  gpt-5.4-mini: { input: 0.75, output: 4.5, cache_read: 0.075 }
  gpt-5.5: { input: 5, output: 30, cache_read: 0.5 }
  gpt-5.6: { input: 5, output: 30, cache_read: 0.5, cache_write: 6.25 }
  gpt-5.6-luna: { input: 0.2, output: 1.2, cache_read: 0.02, cache_write: 0.25 }
  gpt-5.6-sol: { input: 5, output: 30, cache_read: 0.5, cache_write: 6.25 }
  gpt-5.6-terra: { input: 2, output: 12, cache_read: 0.2, cache_write: 2.5 }
  gpt-6-astra: { input: 10, output: 50, cache_read: 1, cache_write: 12.5 }
  gpt-6-luna: { input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125 }
  gpt-6-sol: { input: 2, output: 10, cache_read: 0.2, cache_write: 2.5 }
  gpt-6.1-sol: { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5 }
  gpt-6.1-terra: { input: 1, output: 5, cache_read: 0.05, cache_write: 1.25 }
  gpt-6.2-astra: { input: 8, output: 40, cache_read: 0.4, cache_write: 10 }
  gpt-6.2-sol: { input: 2, output: 10, cache_read: 0.1, cache_write: 2.5 }
