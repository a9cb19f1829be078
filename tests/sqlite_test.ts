import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { SqliteReader } from "../src/platform/sqlite.ts";
import { brief, readAll } from "./support/events.ts";
import { TestRepo } from "./support/repo.ts";

Deno.test("a table reads as SQLite reads it, with its log, while it is being written", async () => {
  using repo = TestRepo.create({}, { git: false });
  const value = fc.oneof(
    fc.constant(null),
    fc.integer(),
    fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((number) => number + 0.5),
    fc.nat(3000).map((size) => "é.".repeat(size)),
  );
  const values = await fc.sample(value, { seed: 1, numRuns: 1500 });
  for (const size of [512, 4096, 65536]) {
    const path = repo.path(`${size}.db`);
    const database = new DatabaseSync(path);
    database.exec(`PRAGMA page_size = ${size}; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
      PRAGMA cache_size = 2;
      CREATE TABLE t (\`a\` text DEFAULT 'x,y', "b", c decimal(5, 2), CONSTRAINT k UNIQUE (a, c))`);
    const insert = (from: number, to: number): void => {
      const statement = database.prepare("INSERT INTO t (a, b, c) VALUES (?, ?, ?)");
      for (let n = from; n < to; n++) statement.run(`row ${n}`, values[n], n * -1e12);
    };
    database.exec("BEGIN");
    insert(0, 1000);
    database.exec("COMMIT; PRAGMA wal_checkpoint; DELETE FROM t WHERE rowid % 70 = 0");
    insert(1000, 1020);
    const expected = database.prepare("SELECT * FROM t").all().map((row) => ({ ...row }));
    database.exec("BEGIN");
    insert(1020, 1500);

    const reader = new SqliteReader(path, Infinity);
    const table = reader.table("t")!;
    const rows = [...reader.scan(table)];
    assert.deepEqual(rows.map(({ row }) => row), expected);
    assert.deepEqual(rows.map(({ rowid }) => reader.row(table, rowid)), expected);
    assert.deepEqual([reader.row(table, 70), reader.table("u")], [undefined, undefined]);
    reader.close();
    database.close();
  }
});

Deno.test("sessions are read from a database without the pages of its other tables", () => {
  using repo = TestRepo.create();
  const path = repo.path("opencode.db");
  const database = new DatabaseSync(path);
  const write = { filePath: "a.js", content: "x" };
  const part = { type: "tool", tool: "write", callID: "c", state: { input: write } };
  database.exec(`PRAGMA page_size = 4096; CREATE TABLE credential (key);
    CREATE TABLE session (id, directory, parent_id, time_updated);
    CREATE TABLE message (id, session_id, data); CREATE TABLE part (id, message_id, data);
    INSERT INTO session VALUES ('s', '${repo.root}', NULL, 1), ('t', '/other', NULL, 1);
    INSERT INTO message VALUES ('m', 's', '{"role":"assistant","time":{"created":1}}');
    INSERT INTO part VALUES ('p', 'm', '{"torn'), ('q', 'm', '${JSON.stringify(part)}')`);
  database.close();
  // The second page is the first table's. To read it would be an error.
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0xff, 4096, 8192));

  const sessions = readAll({ root: repo.root, paths: [path] });

  assert.deepEqual(sessions.map(({ events, facts }) => [brief(events), facts.skipped]), [
    [["edit a.js +x"], 1],
  ]);
});
