import assert from "node:assert/strict";
import { sortByReading } from "./reading.ts";

Deno.test("only plain English description reads as background", () => {
  const texts = {
    background: [
      "## Layout\n\nThe cart is in `src/cart`, and the prices are whole cents.",
      "## Deploys\n\nThe production site is served from the edge.",
      "## History\n\nThe shop began as a script. `never` and `use` are two of its commands.",
    ],
    directive: [
      "## Style\n\n- **Use** tabs",
      "Don’t add comments.",
      "## Style\n\nNo default exports.",
      "Before a release, update the changelog.",
      "コミットの前にテストを実行してください。",
      "Führe vor jedem Commit alle Tests aus und schreibe kurze Funktionen ohne Kommentare.",
    ],
    safety: [
      "Never commit `.env`.",
      "Do not run `git push origin main --force`.",
      "Ask before touching production.",
      "Keep API keys out of logs.",
    ],
  };
  for (const [sort, all] of Object.entries(texts)) {
    for (const text of all) assert.equal(sortByReading(text), sort, text);
  }
});
