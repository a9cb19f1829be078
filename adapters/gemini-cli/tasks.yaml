environment: [GEMINI_CLI]
import: { file: GEMINI.md, line: "@AGENTS.md" }
