import { assetText } from "../../core/assets.ts";
import { print } from "../../ui/terminal.ts";

export function runGuide(): void {
  print(assetText("templates/stele/skill.md")!.trimEnd());
}
