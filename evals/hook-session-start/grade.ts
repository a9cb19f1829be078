import { grade } from "../_lib/grader.ts";
import { hiddenTest } from "../_lib/hidden_test.ts";

grade({ hidden_test: hiddenTest });
