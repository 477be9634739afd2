// Runs the conformance suite, also on Node 20. The suite imports fs.globSync from Node 22, but its
// server scenarios never call it.
import fs from "node:fs";
import { register } from "node:module";

/** @type {(source: string) => string} */
const moduleOf = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

if (!fs.globSync) {
  const patched = moduleOf(`
    export * from "node:fs";
    export function globSync() { throw new Error("fs.globSync needs Node 22"); }`);
  register(moduleOf(`
    export function resolve(name, context, next) {
      const isSuite = context.parentURL?.includes("/conformance/dist/");
      return next(name === "fs" && isSuite ? ${JSON.stringify(patched)} : name, context);
    }`));
}
await import("./node_modules/@modelcontextprotocol/conformance/dist/index.js");
