export { unlessRefused } from "../platform/errors.ts";
