import assert from "node:assert/strict";
import { addMonths, daysBetween, parseDate } from "./clock.ts";

Deno.test("months are added, clamped to the end of the month", () => {
  assert.deepEqual(
    ["2026-10-17", "2026-08-31", "2027-08-30", "2026-12-31"].map((date) => addMonths(date, 6)),
    ["2027-04-17", "2027-02-28", "2028-02-29", "2027-06-30"],
  );
  assert.equal(daysBetween("2027-02-27", "2027-04-01"), 33);
});

Deno.test("a date is read only where it has one meaning", () => {
  for (
    const text of [
      "2027-4-7",
      "2027/04/07",
      "20270407",
      "7 April 2027",
      "Apr 7, 2027",
      "07-Apr-2027",
      "2027-04-07T10:00:00Z",
    ]
  ) {
    assert.equal(parseDate(text), "2027-04-07", text);
  }
  for (const text of ["25.06.2027", "6/25/2027"]) assert.equal(parseDate(text), "2027-06-25", text);
  for (const text of ["07/04/2027", "2027-02-29", "7 Foo 2027", "soon", ""]) {
    assert.equal(parseDate(text), undefined, text);
  }
});
