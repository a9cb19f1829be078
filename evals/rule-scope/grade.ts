import { keepsOtherLines } from "../_lib/changes.ts";
import { grade } from "../_lib/grader.ts";
import { hiddenTest } from "../_lib/hidden_test.ts";

grade({ hidden_test: hiddenTest, keeps_other_lines: keepsOtherLines });
