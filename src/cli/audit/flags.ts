/** The flags of `stone audit` that more than one of its stages take. */
export interface AuditFlags {
  draft?: boolean;
  run?: boolean;
  quick?: boolean;
  apply?: boolean;
  harness?: string;
  model?: string;
  budget?: number;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
  sessions?: string[];
  anyRepo?: boolean;
  since?: string;
  by?: string;
}
