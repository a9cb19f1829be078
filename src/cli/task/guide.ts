import { assetText } from "../../platform/assets.ts";
import { print } from "../../platform/terminal.ts";

export function runGuide(): void {
  print(assetText("templates/stele/skill.md")!.trimEnd());
}
