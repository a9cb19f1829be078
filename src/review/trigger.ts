/** One reason why something is due. */
export interface Trigger {
  trigger: string;
  reason: string;
  details?: string[];
  /** The exact next command. */
  next: string;
}
