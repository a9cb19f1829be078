// The runtime shows an embedded package at a path in the temporary folder. An import by its name
// would look on the real disk first, where another user could put code. So it is imported by that
// path, and only if the file there is the embedded one, which has no inode.
export async function findModules(name) {
  const temporary = Deno.env.get("TMPDIR") ?? "/tmp";
  const program = Deno.execPath().split("/").pop();
  const folder = `${
    temporary.replace(/\/+$/, "")
  }/deno-compile-${program}/node_modules/node_modules/${name}/`;
  const plain = temporary.startsWith("/") && !/\/\.{0,2}\//.test(folder);
  if (plain && !Deno.statSync(`${folder}main.js`).ino) {
    return `file://${folder.split("/").map(encodeURIComponent).join("/")}`;
  }
  if (plain) throw new Error("Cannot find the code inside this program");
  // No URL can name a relative path, so the program starts again with an absolute one.
  const env = { TMPDIR: temporary === "" ? "/tmp" : Deno.realPathSync(temporary) };
  Deno.exit(
    (await new Deno.Command(Deno.execPath(), { args: Deno.args, env }).spawn().status).code,
  );
}
