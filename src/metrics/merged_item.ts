import type { Landing } from "./landings.ts";
import type { StoredRecord } from "./records.ts";

export interface MergedItem {
  id: string;
  /** Oldest first. There are several where one ticket was merged in parts. */
  landings: Landing[];
  /** The later landings that revert or fix it. */
  fixes: Landing[];
  /** Those of them that name it as the cause of a fault. */
  blames: Landing[];
  records: StoredRecord[];
}
