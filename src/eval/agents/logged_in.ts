import { join, relative } from "node:path";
import type { LaunchConfig } from "../../harness/launch/config.ts";
import { homeSecrets } from "../../harness/launch/home.ts";
import { renewedLogin, withLogin } from "../../harness/launch/login.ts";
import { fillVariables } from "../../harness/variables.ts";
import type { Agent } from "./agent.ts";

/** Keeps the agent's trials from renewing the user's login side by side. */
export function sharingLogin(agent: Agent, config: LaunchConfig, model: string): Agent {
  const { renewal, home: folders } = config;
  if (!renewal) return agent;
  const expires = fillVariables(renewal.expires, { provider: model.split("/")[0] });
  return async (assignment) => {
    const { trial, timeoutSeconds: seconds, signal } = assignment;
    const home = join(trial.folder, "home");
    const file = renewedLogin(config, home);
    const login = file && { source: file.source, home, path: relative(home, file.path), expires };
    const attempt = await withLogin(login, { seconds, signal }, () => agent(assignment));
    return { ...attempt, secrets: [...attempt.secrets ?? [], ...homeSecrets(folders)] };
  };
}
