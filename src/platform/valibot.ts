// The one import of the schema library. Use it as `import * as v`, which bundlers can prune.
export * from "valibot";
