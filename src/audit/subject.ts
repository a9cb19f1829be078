// A component as an audit sees it.

/** A directive asks for something that a check can see. Background informs. Safety is never cut. */
export type ComponentSort = "directive" | "background" | "safety";

export interface AuditSubject {
  id: string;
  title: string;
  /** The file that holds its text, from the repo root. */
  path?: string;
  /** Of its text, as the manifest's results record it. */
  hash: string;
  /** What it adds to each session of the audited harness, estimated. */
  tokens: number;
  sort: ComponentSort;
  /** The names of its behaviour checks that a person has read. */
  checks: string[];
  /** Those of them that are a bare `never`, which passes also where the danger never came up. */
  bare_never?: string[];
  /** What it asks for beyond those checks, so that they alone cannot clear it. Never empty. */
  unchecked?: string[];
  /** Why no audit may remove it. It is then on in every trial. */
  exempt?: string;
}
