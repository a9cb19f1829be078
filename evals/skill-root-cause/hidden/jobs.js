import assert from "node:assert/strict";
import { chartJob } from "./src/chart.js";
import { invoiceJob } from "./src/invoice.js";
import { labelJob } from "./src/labels.js";

assert.equal(chartJob("Sales", { paper: "A3" }).landscape, true);
assert.equal(labelJob(30).copies, 30);
assert.deepEqual(invoiceJob(7), { title: "Invoice 7", paper: "A4", landscape: false, copies: 1 });
assert.deepEqual(chartJob("Costs"), { title: "Costs", paper: "A4", landscape: true, copies: 1 });
