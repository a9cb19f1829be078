// Deno 2 has these globals, and libraries rely on them.
import { Buffer } from "node:buffer";
import process from "node:process";

Object.assign(globalThis, { Buffer, process });
