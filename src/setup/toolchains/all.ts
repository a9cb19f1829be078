// The kinds of project that setup knows.
import type { Folder } from "../folder.ts";
import { DENO, NODE } from "./javascript.ts";
import { PYTHON } from "./python.ts";
import { type Toolchain, when } from "./toolchain.ts";

const wrapped = (folder: Folder, wrapper: string, program: string): string =>
  folder.has(new RegExp(`^${wrapper}$`)) ? `./${wrapper}` : program;

export const TOOLCHAINS: Toolchain[] = [
  NODE,
  DENO,
  PYTHON,
  {
    marker: /^go\.mod$/,
    usual: ({ has }) => ({
      install: "go mod download",
      lint: has(/^\.golangci\./) ? "golangci-lint run" : "go vet ./...",
      test_unit: "go test ./...",
    }),
    inCi: {
      lint: /^(?:go vet|golangci-lint run)\b/,
      test_unit: /^go test\b(?!.*-(?:bench|fuzz)\b)/,
    },
    tools: () => ({ go: true }),
  },
  {
    marker: /^Cargo\.toml$/,
    usual({ read }) {
      const all = /^\[workspace\]/m.test(read("Cargo.toml")) ? " --workspace" : "";
      return { lint: `cargo clippy${all}`, test_unit: `cargo test${all}` };
    },
    inCi: {
      lint: /^cargo (?:clippy|fmt)\b(?!.*--(?:target |manifest-path))/,
      test_unit: /^cargo test\b(?!.*--(?:target|doc|no-run|manifest-path)\b)/,
    },
    tools: () => ({ rust: true }),
  },
  {
    marker: /^Gemfile$/,
    usual: ({ has }) => ({
      install: "bundle install",
      lint: when(has(/^\.rubocop\.yml$/), "bundle exec rubocop"),
      test_unit: when(has(/^spec\//), "bundle exec rspec") ??
        when(has(/^test\//) && has(/^Rakefile$/), "bundle exec rake test"),
    }),
    inCi: {
      lint: /^(?:bundle exec |bin\/)(?:rubocop|standardrb)\b/,
      test_unit: /^(?:bundle exec |bin\/)(?:rspec|(?:rake|rails) (?:test|spec))(?: |$)/,
    },
    tools: () => ({ ruby: true }),
  },
  {
    marker: /^pom\.xml$/,
    usual: (folder) => ({ test_unit: `${wrapped(folder, "mvnw", "mvn")} test` }),
    inCi: { test_unit: /^(?:mvn|\.\/mvnw) (?!.*(?:skip|deploy))(?:.* )?(?:test|verify)(?: |$)/ },
    tools: () => ({ java: true }),
  },
  {
    marker: /^(?:build|settings)\.gradle(?:\.kts)?$/,
    usual: (folder) => ({ test_unit: `${wrapped(folder, "gradlew", "gradle")} test` }),
    inCi: { test_unit: /^(?:gradle|\.\/gradlew) (?:--\S+ )*(?:test|check)(?: |$)/ },
    tools: ({ has }) => ({ java: true, ...!has(/^gradlew$/) && { gradle: true } }),
  },
  {
    marker: /^composer\.json$/,
    usual: ({ has }) => ({
      install: "composer install",
      typecheck: when(has(/^phpstan\.neon/), "vendor/bin/phpstan analyse"),
      test_unit: when(has(/^tests\/Pest\.php$/), "vendor/bin/pest") ??
        when(has(/^phpunit\.xml/), "vendor/bin/phpunit"),
    }),
    inCi: {
      typecheck: /^(?:\.\/)?vendor\/bin\/(?:phpstan|psalm)\b/,
      test_unit: /^(?:(?:\.\/)?vendor\/bin\/(?:phpunit|pest)|php artisan test)\b/,
    },
    tools: () => ({ php: true }),
  },
  {
    marker: /^[^/]+\.slnx?$/,
    usual: () => ({ test_unit: "dotnet test" }),
    inCi: { test_unit: /^dotnet test\b(?!.*--no-(?:build|restore))/ },
    tools: () => ({ dotnet: true }),
  },
  {
    marker: /^mix\.exs$/,
    usual: () => ({ install: "mix deps.get", test_unit: "mix test" }),
    inCi: { lint: /^mix credo\b/, test_unit: /^mix test\b/ },
    tools: () => ({ elixir: true }),
  },
  {
    marker: /^Package\.swift$/,
    usual: () => ({ test_unit: "swift test" }),
    inCi: { test_unit: /^swift test\b/ },
    tools: () => ({ swift: true }),
  },
];
