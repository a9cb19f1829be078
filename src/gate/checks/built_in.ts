import { censusProblems } from "../../tasks/index.ts";
import type { Check } from "../check.ts";
import { branchRule } from "./branch.ts";
import { changeSize } from "./change_size.ts";
import { instructionSize, instructionText } from "./instructions.ts";
import { protectedPaths } from "./protected_paths.ts";
import { personas, plans, specs } from "./specs.ts";
import { drift, manifestRules } from "./state.ts";
import { evidence, ticketReady } from "./texts.ts";
import { weakenedTests } from "./weakened_tests.ts";

/** The checks that are part of stone, by component id. The others run a command of the repo's. */
export const BUILT_IN: Record<string, Check> = {
  "check.manifest": manifestRules,
  "check.drift": drift,
  "check.k6": protectedPaths,
  "check.k7": changeSize,
  "check.k14": evidence,
  "check.k15": instructionSize,
  "check.k16": branchRule,
  "check.k18": personas,
  "check.k19": specs,
  "check.k21": ticketReady,
  "check.k22": instructionText,
  "check.weakened-tests": weakenedTests,
  "check.plans": plans,
  "check.census": ({ files }) => ({ findings: censusProblems(files) }),
};
