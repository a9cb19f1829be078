environment: [OPENCODE]
