import type { Commands } from "./_program.ts";

/** Each command, in the order of the help. */
export const COMMANDS: Commands = {
  audit: () => import("./audit.ts"),
  demo: () => import("./demo.ts"),
  setup: () => import("./setup.ts"),
  render: () => import("./render.ts"),
  adopt: () => import("./adopt.ts"),
  list: () => import("./list.ts"),
  usage: () => import("./usage.ts"),
  check: () => import("./check.ts"),
  gate: () => import("./gate.ts"),
  pr: () => import("./pr.ts"),
  hook: () => import("./hook.ts"),
  spec: () => import("./spec.ts"),
  eval: () => import("./eval.ts"),
  review: () => import("./review.ts"),
  personas: () => import("./personas.ts"),
  metrics: () => import("./metrics.ts"),
  task: () => import("./task.ts"),
  doctor: () => import("./doctor.ts"),
  upgrade: () => import("./upgrade.ts"),
  uninstall: () => import("./uninstall.ts"),
  completions: async () => {
    const { default: completions } = await import("./completions.ts");
    return { default: () => completions(COMMANDS) };
  },
  schema: () => import("./schema.ts"),
};
