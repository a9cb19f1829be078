import assert from "node:assert/strict";
import { redactor, secretsIn } from "./secrets.ts";

Deno.test("secrets go, and ordinary text stays", () => {
  const clean = redactor(secretsIn({
    SERVICE_TOKEN: 'with"quote\\and-more',
    CUSTOM_HEADERS: "X-Auth: Bearer abcdefghijklmnopqr",
    MAX_TOKENS: "100000000",
    KEY_FILE: "/etc/keys/one.pem",
    SHORT_KEY: "test",
    EDITOR: "an-editor-program",
    provider: { env_key: "PROVIDER_KEY", tokens: { refresh: "refresh-0123456789" } },
  }));
  const kept =
    "100000000 /etc/keys/one.pem test an-editor-program PROVIDER_KEY task-0123456789012345678901 https://a.example:8/b@c";
  assert.equal(clean(kept), kept);
  assert.equal(
    clean(
      `${JSON.stringify('with"quote\\and-more')} abcdefghijklmnopqr refresh-0123456789 \\nsk-${
        "a".repeat(30)
      } https://me:pw@a.example`,
    ),
    '"[redacted]" [redacted] [redacted] \\n[redacted] https://me:[redacted]@a.example',
  );
});
