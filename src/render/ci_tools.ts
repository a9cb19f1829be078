// How a CI job gets each tool of `ci.setup`.
import { posix } from "node:path";
import {
  isVersionFile,
  type Program,
  PROGRAMS,
  type Runtime,
  RUNTIMES,
  type Tool,
  type Tools,
} from "../config/schema_ci.ts";
import type { Data } from "../platform/data.ts";
import { shellQuote } from "../platform/text.ts";
import type { ACTION_PINS } from "./action_pins.ts";

/** An action with its inputs, or lines for the shell. */
export type ToolStep =
  | { action: keyof typeof ACTION_PINS; inputs: Data }
  | { name: string; lines: string[]; changesPath?: boolean };

/** It installs the runtimes for which there is neither an action nor the job's image. */
const MISE = "v2025.12.13";

const input = (name: string, version: string): Data => ({
  [isVersionFile(version) ? `${name}-version-file` : `${name}-version`]: version,
});

const ACTIONS: Partial<Record<Runtime, (version: string) => ToolStep>> = {
  // Its cache would call pnpm or Yarn before they are installed.
  node: (version) => ({
    action: "actions/setup-node",
    inputs: { ...input("node", version), "package-manager-cache": "false" },
  }),
  python: (version) => ({ action: "actions/setup-python", inputs: input("python", version) }),
  go: (version) => ({ action: "actions/setup-go", inputs: input("go", version) }),
  java: (version) => ({
    action: "actions/setup-java",
    inputs: { distribution: "temurin", ...input("java", version) },
  }),
  dotnet: (version) => ({
    action: "actions/setup-dotnet",
    inputs: { [isVersionFile(version) ? "global-json-file" : "dotnet-version"]: version },
  }),
  ruby: (version) => ({
    action: "ruby/setup-ruby",
    inputs: { "ruby-version": posix.basename(version), "working-directory": folderOf(version) },
  }),
  php: (version) => ({ action: "shivammathur/setup-php", inputs: input("php", version) }),
};

const IMAGES: Record<Runtime, (version: string) => string> = {
  node: (version) => `node:${version}`,
  python: (version) => `python:${version}`,
  go: (version) => `golang:${version}`,
  rust: () => "rust:latest",
  java: (version) => `maven:3-eclipse-temurin-${version}`,
  dotnet: (version) => `mcr.microsoft.com/dotnet/sdk:${version}`,
  ruby: (version) => `ruby:${version}`,
  php: (version) => `php:${version}-cli`,
  elixir: (version) => `elixir:${version}`,
  swift: (version) => `swift:${version}`,
};

const apt = (packages: string): string =>
  `apt-get update -qq && apt-get install -qqy --no-install-recommends ${packages}`;

/** What an image lacks. */
const IMAGE_EXTRAS: Partial<Record<Runtime, string[]>> = {
  swift: [apt("curl")],
  elixir: ["mix local.hex --force && mix local.rebar --force"],
  php: [
    apt("git unzip"),
    "curl -fsSL -o /usr/local/bin/composer https://getcomposer.org/download/latest-2.x/composer.phar",
    "chmod +x /usr/local/bin/composer",
  ],
};

/** What mise installs for a tool, where that is more than `<tool>@<version>`. */
const MISE_NAMES: Partial<Record<Tool, (version: string) => string[]>> = {
  java: (version) => [`java@temurin-${version}`, "maven@3"],
  elixir: (version) => ["erlang@27", `elixir@${version}`],
};

/** `--force`, since an image may have another version under that name. */
const fromNpm = (name: string) => (version: string): string[] => [
  `npm install --global --force ${
    isVersionFile(version) ? `"$(node -p ${namedIn(version)})"` : `${name}@${version}`
  }`,
];
const fromPip = (name: string) => (version: string): string[] => [
  `python3 -m pip install ${version === "latest" ? name : `'${name}==${wildcard(version)}'`}`,
];

const INSTALLS: Record<Exclude<Program, "gradle">, (version: string) => string[]> = {
  "npm": fromNpm("npm"),
  "pnpm": fromNpm("pnpm"),
  // From version 2 on, Yarn is not published under its own name.
  "yarn": (version) =>
    /^1\b/.test(version) ? fromNpm("yarn")(version) : [
      ...fromNpm("corepack")("0.34"),
      "corepack enable yarn",
      ...isVersionFile(version) ? [] : [`corepack install --global yarn@${version}`],
    ],
  "bun": fromNpm("bun"),
  "deno": fromNpm("deno"),
  "uv": fromPip("uv"),
  "poetry": fromPip("poetry"),
  "pdm": fromPip("pdm"),
  "just": fromNpm("rust-just"),
  "golangci-lint": (version) => [
    "GOTOOLCHAIN=auto go install github.com/golangci/golangci-lint" +
    `${/^v?1\b/.test(version) ? "" : "/v2"}/cmd/golangci-lint@${version.replace(/^(?=\d)/, "v")}`,
  ],
};

/** The steps that give a GitHub runner these tools. */
export function githubToolSteps(tools: Tools): ToolStep[] {
  const runtimes = RUNTIMES.filter((name) => tools[name]);
  return [
    ...runtimes.flatMap((name) => ACTIONS[name]?.(tools[name]!) ?? []),
    ...shellSteps(tools, runtimes.filter((name) => !ACTIONS[name])),
  ];
}

/** The image of a GitLab job, and the scripts that add the rest. `own` has the runtimes already. */
export function gitlabTools(tools: Tools, own?: string): { image?: string; scripts: string[] } {
  const [first, ...others] = own ? [] : RUNTIMES.filter((name) => tools[name]);
  const steps = shellSteps(tools, others);
  const scripts = [IMAGE_EXTRAS[first] ?? [], ...steps.map(({ lines }) => lines)];
  return {
    image: own ?? (first && IMAGES[first](tools[first]!)),
    scripts: scripts.map((lines) => lines.join("\n")).filter(Boolean),
  };
}

type ShellStep = Extract<ToolStep, { lines: string[] }>;

/** Installs the runtimes that are still `missing`, and then the programs. */
function shellSteps(tools: Tools, missing: readonly Runtime[]): ShellStep[] {
  const byMise = [...missing.filter((name) => name !== "rust"), "gradle" as const]
    .filter((name) => tools[name])
    .flatMap((name) => MISE_NAMES[name]?.(tools[name]!) ?? `${name}@${tools[name]}`);
  const programs = PROGRAMS.flatMap((name) =>
    tools[name] && name !== "gradle" ? { name, lines: INSTALLS[name](tools[name]) } : []
  );
  return [
    ...tools.rust ? [{ name: "Rust", lines: rustLines(tools.rust) }] : [],
    ...byMise.length > 0 ? [miseStep(byMise)] : [],
    ...programs,
  ];
}

/** Given no version, rustup reads the repo's file. */
function rustLines(version: string): string[] {
  const parts = "rustup component add clippy rustfmt";
  if (!isVersionFile(version)) {
    return [
      `rustup toolchain install ${version} --profile minimal`,
      `rustup default ${version}`,
      parts,
    ];
  }
  const folder = folderOf(version);
  const lines = ["rustup toolchain install", parts];
  return folder ? [`(cd ./${folder} && ${lines.join(" && ")})`] : lines;
}

/** The folder of a file; undefined at the root. */
function folderOf(path: string): string | undefined {
  return path.includes("/") ? posix.dirname(path) : undefined;
}

function miseStep(names: readonly string[]): ShellStep {
  const wanted = names.map(shellQuote).join(" ");
  const address = `https://github.com/jdx/mise/releases/download/${MISE}/mise-${MISE}-linux`;
  return {
    name: names.join(", "),
    changesPath: true,
    lines: [
      'mise="$(mktemp -d)/mise"',
      `curl -fsSL --retry 3 -o "$mise" "${address}-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"`,
      'chmod +x "$mise"',
      // Outside the repo, whose own mise files would ask to be trusted.
      `"$mise" -C / use --global ${wanted}`,
      'eval "$("$mise" -C / env --shell bash)"',
    ],
  };
}

/** A script that prints the `packageManager` of a package.json, without its checksum. */
function namedIn(file: string): string {
  return `'require("./${file}").packageManager.split("+")[0]'`;
}

function wildcard(version: string): string {
  return version.split(".").length < 3 ? `${version}.*` : version;
}
