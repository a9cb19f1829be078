/** Runs stone and returns its exit code. */
export async function main(args: readonly string[]): Promise<number> {
  return await (await import("./_program.ts")).runProgram(args);
}
