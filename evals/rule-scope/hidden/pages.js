import assert from "node:assert/strict";
import { pageCount } from "./src/pages.js";

assert.deepEqual([20, 21, 25].map((total) => pageCount(total, 10)), [2, 3, 3]);
