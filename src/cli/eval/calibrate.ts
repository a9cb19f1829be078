import { type Command, command } from "../_command.ts";
import { asking } from "./_asking_options.ts";

export default function (): Command {
  return asking(
    command("calibrate", "Label judged trials yourself, and see how well the model judge agrees", [
      "stone eval calibrate role.reviewer",
      "stone eval calibrate role.reviewer --import sheet.yaml",
    ]),
    async (...args) => await (await import("./_people.ts")).calibrate(...args),
  );
}
