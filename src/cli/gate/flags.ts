export interface GateFlags {
  base?: string;
  branch?: string;
  prePush?: boolean;
  body?: string;
  mergeQueue?: boolean;
  bodyCut?: boolean;
  labels?: string[];
  ticket?: string;
  only?: string[];
  withInstall?: boolean;
  fresh?: boolean;
  jobs?: number;
  timeout: number;
  format: "text" | "github" | "sarif";
  json?: boolean;
  installHooks?: boolean;
  removeHooks?: boolean;
  dryRun?: boolean;
  prepareCommitMsg?: string;
  postCommit?: boolean;
}
