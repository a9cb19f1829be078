install: Run `npm install --global @google/gemini-cli`
tested_with: 0.72.0
home: { variable: GEMINI_CLI_HOME, default: "~" }
subfolder: true

hook_file:
  path: .gemini/settings.json
  refuses: [trailing-commas, bom]
  # It skips a misshapen entry, but a matcher that is not text stops every hook of its event.
  events: [BeforeTool]
  matchers_only: true

checks:
  - id: trust
    unless:
      - { env: GEMINI_CLI_TRUST_WORKSPACE, is: "true" }
      - { setting: [security, folderTrust, enabled], in: <%home%>/.gemini/settings.json, is: false }
      - folders: <%home%>/.gemini/trustedFolders.json
        is: [TRUST_FOLDER, TRUST_PARENT]
        means_parent: TRUST_PARENT
    problem: The repo is not trusted, so its hooks and settings are ignored and a headless run stops
    fix: Start `gemini` in the repo and choose to trust it
    fine: The repo is trusted
  - id: hooks-on
    needs: hook
    when:
      - setting: [hooksConfig, enabled]
        in: [.gemini/settings.json, <%home%>/.gemini/settings.json]
        is: false
    problem: '"hooksConfig.enabled" switches every hook off'
    fix: Remove that setting
  - id: role-trust
    level: warning
    each: role
    unless:
      - setting: [<%root%>, <%name%>]
        in: <%home%>/.gemini/acknowledgments/agents.json
        is: <%sha256%>
    problem: A new or changed role is not available until you accept it
    fix: Start `gemini` in the repo and accept the agents that it has found
    fine: Each role is accepted
  - id: instructions
    level: warning
    needs: rule
    when:
      - setting: [context, fileName]
        in: [.gemini/settings.json, <%home%>/.gemini/settings.json]
        is: AGENTS.md
    problem: AGENTS.md is loaded twice, through "context.fileName" and through GEMINI.md
    fix: Take it out of "context.fileName"
