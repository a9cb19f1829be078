export interface AdoptFlags {
  yes?: boolean;
  owner?: string;
  dryRun?: boolean;
  forget?: boolean;
  prune?: boolean;
  acceptChecks?: boolean;
  json?: boolean;
}
