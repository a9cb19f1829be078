export { shortId } from "../git/refs.ts";
