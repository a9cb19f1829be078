/** How the system, Node and uv say that a write was refused. */
const REFUSED_WRITE = /read-only file system|\bEROFS\b|operation not permitted/i;

/** What to add to the message about a set-up that failed in a sandbox, given all that it printed. */
export function sandboxAdvice(output: string): string {
  return REFUSED_WRITE.test(output)
    ? '. It wrote outside the workspace, which the sandbox forbids. Install into the workspace: for Python, start "setup" with `python3 -m venv .venv && .venv/bin/pip install -e .`, and run checks from .venv/bin. It said'
    : " in the sandbox (see eval.env and eval.sandbox_reads if it lacks a variable or a file)";
}
