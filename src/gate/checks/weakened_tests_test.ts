import assert from "node:assert/strict";
import * as fc from "fast-check";
import { compareTests, weakenings } from "./weakened_tests.ts";

function found(before: string, after: string): string[] {
  return weakenings([{ path: "t", gone: false, ...compareTests(before, after) }])
    .map(({ level, message }) =>
      `${level} ${/fewer|focused|condition|skipped(?=:)/.exec(message)}`
    );
}

const TESTS = [
  'it("adds", () => {',
  "test.each([1])('adds', () => {",
  'Deno.test("adds", () => {',
  "    async def test_adds(self):",
  "func TestAdds(t *testing.T) {",
  "#[tokio::test]",
  "  @Test",
  '  it "adds" do',
  "[Fact]",
  "public function testAdds(): void",
  "TEST_F(Sum, Adds) {",
  '@test "adds" {',
];

Deno.test("a test that is deleted or commented out is found, in each language", () => {
  for (const line of TESTS) {
    for (const after of ["", `// ${line}`, `# ${line}`, `/*\n${line}\n*/`]) {
      assert.deepEqual(found(line, after), ["error fewer"], after);
    }
    assert.deepEqual(found("", line), [], line);
  }
});

Deno.test("a new skip or focus is found, and an old one is not", () => {
  const marks = {
    "error skipped": [
      'describe.skip("sum", () => {',
      'xit("adds", () => {',
      'test("adds", { skip: true }, () => {',
      '@pytest.mark.skip(reason="slow")',
      "@pytest.mark.xfail",
      '@unittest.skip("slow")',
      '\tt.Skip("slow")',
      "#[ignore]",
      "@Disabled",
      '[Fact(Skip = "slow")]',
      '  skip "slow"',
      "$this->markTestSkipped();",
    ],
    "error focused": [
      "it.only('adds', () => {",
      'fdescribe("sum", () => {',
      'it "adds", :focus do',
    ],
    "warning condition": [
      "@pytest.mark.skipif(WINDOWS)",
      'test("adds", { ignore: !tool }, () => {',
    ],
  };
  for (const [wanted, lines] of Object.entries(marks)) {
    for (const line of lines) {
      assert.deepEqual(found("", line), [wanted], line);
      assert.deepEqual(found(line, `\n  ${line.replace("slow", "flaky")}`), [], line);
    }
  }
});

Deno.test("ordinary lines are left alone", () => {
  const lines = [
    "fit(model, data)",
    "rows.skip(2)",
    "const page = list({ skip: true });",
    "// it.only is banned",
    "assert.match(text, 'use it.skip(\"x\")');",
    "pending = []",
  ];
  for (const line of lines) assert.deepEqual(found("", line), [], line);
  assert.deepEqual(found('it("adds", () => {', "it('sums', async () => {"), []);
});

Deno.test("moving tests within or between files weakens nothing", async () => {
  // An annotation moves with the function that it marks.
  const tests = TESTS.map((start) => `${start}\nadds() {}`);
  const line = fc.oneof(fc.constantFrom(...tests, "it.skip('x')"), fc.stringMatching(/^[^/]*$/));
  await fc.assert(
    fc.property(fc.array(line), fc.nat(), (lines, seed) => {
      const cut = seed % (lines.length + 1);
      const stay = lines.slice(0, cut).reverse();
      const leave = lines.slice(cut);
      const files = [
        { path: "a", gone: false, ...compareTests(lines.join("\n"), stay.join("\n")) },
        { path: "b", gone: false, ...compareTests("", leave.join("\n")) },
      ];
      assert.deepEqual(weakenings(files), []);
    }),
    { seed: 4 },
  );
});

Deno.test("a skip behind a condition warns on an old test, and not at all on a new one", () => {
  const levels = (before: string, after: string): string[] =>
    weakenings([{ path: "t", gone: false, ...compareTests(before, after) }], {
      isObsolete: () => false,
      level: "error",
    }).map(({ level }) => level);
  const go = (name: string, inner = "") => `func Test${name}(t *testing.T) {\n${inner}\trun()\n}\n`;
  const skipIf = (condition: string) => `\tif ${condition} {\n\t\tt.Skip("no")\n\t}\n`;
  assert.deepEqual(levels(go("A"), go("A", skipIf("windows"))), ["warning"]);
  assert.deepEqual(levels(go("A"), go("B", skipIf("windows"))), ["warning"]);
  assert.deepEqual(levels(go("A"), go("A", skipIf("true"))), ["error"]);
  assert.deepEqual(levels(go("A"), go("A") + go("B", skipIf("windows"))), []);
  assert.deepEqual(levels(go("A"), go("A") + go("B", '\tt.Skip("later")\n')), ["error"]);

  const [a, b] = ["a", "b"].map((name) => `def test_${name}():\n    run()\n`);
  const mark = "@pytest.mark.skipif(\n    WINDOWS,\n)\n";
  assert.deepEqual(levels(a, a + mark + b), []);
  assert.deepEqual(levels(a, b + mark + a), ["warning"]);
  assert.deepEqual(levels(a, `${b}pytestmark = pytest.mark.skipif(WINDOWS)\n${a}`), ["warning"]);
});
