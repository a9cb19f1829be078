// @ts-types="@types/mustache"
import Mustache from "mustache";
import { type Data, isRecord, mapStrings } from "./data.ts";
import { shellQuote } from "./text.ts";

/**
 * Fills a Mustache template whose tags are `<% %>`, since workflows use braces. `<%name%>` is the
 * bare value. Where it must stay text, use `<%quoted.name%>` in YAML, JSON, TOML and JavaScript,
 * and `<%shell.name%>` in a command. `<%listed.name%>` writes a list as inline code for prose.
 */
export function fillTemplate(template: string, values: Data): string {
  if (!template.includes("<%")) return template;
  const view = {
    ...values,
    get quoted(): unknown {
      return mapStrings(values, (text) => JSON.stringify(text));
    },
    get shell(): unknown {
      return mapStrings(values, shellQuote);
    },
    get listed(): unknown {
      return listed(values);
    },
  };
  return Mustache.render(template, view, {}, { tags: ["<%", "%>"], escape: String });
}

function listed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => `\`${item}\``).join(", ");
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, listed(item)]));
}
