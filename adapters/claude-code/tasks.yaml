environment: [CLAUDECODE]
import: { file: CLAUDE.md, line: "@AGENTS.md" }
