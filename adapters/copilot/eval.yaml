# From GitHub's documentation: the program has not been run. It reports neither tokens nor cost.
run:
  ask: [
    copilot,
    -s,
    --model,
    $model,
    --deny-tool,
    write,
    --deny-tool,
    shell,
    --no-ask-user,
    --prompt=$prompt,
  ]
  with: [
    copilot,
    -s,
    --agent,
    $role,
    --model,
    $model,
    --allow-all-tools,
    --no-ask-user,
    --prompt=$prompt,
  ]
  without: [copilot, -s, --model, $model, --allow-all-tools, --no-ask-user, --prompt=$prompt]

env:
  all:
    HOME: $home
    USERPROFILE: $home
    COPILOT_HOME: $home/.copilot
    COPILOT_CUSTOM_INSTRUCTIONS_DIRS: ""
    # With a prompt on the command line, a repo's hooks are otherwise not loaded.
    GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true"
home:
  .agents: {}
  .claude: {}
  .copilot:
    from: $COPILOT_HOME
    settings:
      config.json:
        [
          logged_in_users,
          last_logged_in_user,
          copilot_tokens,
          loggedInUsers,
          lastLoggedInUser,
          copilotTokens,
        ]

endpoint_variables: ^COPILOT_(?:PROVIDER_|MODEL)

sandbox:
  - variables: [COPILOT_GITHUB_TOKEN, GH_HOST]

output:
  report: "@stdout"

errors:
  - { is: balance, text: '(?:\b402 |You have no quota|Quota exceeded).*' }
  - is: usage_limit
    text: "(?:you.ve (?:hit|reached|exceeded) (?:a|your) .*limit|exceeded your Copilot token usage).*"
  - {
      is: fatal,
      text: 'No authentication information|Authentication failed|\b401\b|from --model flag is not available',
    }
  - { is: harness, text: '\b(?:429|50[0234])\b|rate.?limit|quota|Failed to get response' }

reset_times:
  - '(?:try again in|reset in|retry after) (?:(?<days>\d+) ?d(?:ays?)?[, ]*)?(?:(?<hours>\d+) ?h(?:rs?|ours?)?[, ]*)?(?:(?<minutes>\d+) ?m(?:in(?:ute)?s?)?(?![a-z])[, ]*)?(?:(?<seconds>[\d.]+) ?s)?'
