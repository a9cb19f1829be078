// @ts-types="@types/mustache"
import Mustache from "mustache";
import { type Data, isRecord, mapStrings } from "../platform/data.ts";
import { shellQuote } from "../platform/text.ts";
import { assetText } from "./assets.ts";

/**
 * Fills a Mustache template whose tags are `<% %>`, since workflows use braces. `<%name%>` is the
 * bare value. Where it must stay text, use `<%quoted.name%>` in YAML, JSON, TOML and JavaScript,
 * and `<%shell.name%>` in a command. `<%listed.name%>` writes a list as inline code for prose.
 * `<%multiline.name%>` goes between TOML's triple quotes. `<%> name%>` takes in `templates/partials/name`.
 */
export function fillTemplate(template: string, values: Data): string {
  if (!template.includes("<%")) return template;
  const forms = {
    quoted: changed(values, (value) => mapStrings(value, (text) => JSON.stringify(text))),
    multiline: changed(values, (value) => mapStrings(value, tomlText)),
    shell: changed(values, (value) => mapStrings(value, shellQuote)),
    listed: changed(values, listed),
  };
  const view = new Mustache.Context(values).push(forms);
  const partial = (name: string): string | undefined => assetText(`templates/partials/${name}`);
  return Mustache.render(template, view, partial, { tags: ["<%", "%>"], escape: String });
}

/** The values, each changed only when a template asks for it. */
function changed(values: Data, change: (value: unknown) => unknown): Data {
  return new Proxy(values, { get: (target, key: string) => change(target[key]) });
}

function tomlText(text: string): string {
  return text.replace(/\\|"(?="")/g, "\\$&")
    .replace(
      /[^\P{Cc}\n\t]/gu,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

function listed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => `\`${item}\``).join(", ");
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, listed(item)]));
}
