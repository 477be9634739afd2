// Usage: node validate.mjs SCHEMA FILE...
// Prints a JSON map from each YAML or JSON file to what ajv has against it, or to null.

import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { parse } from "yaml";

const [schemaFile, ...files] = process.argv.slice(2);
// Strict mode refuses a schema with a keyword or a format that is not the standard's.
const ajv = new Ajv({ strictSchema: true, strictTypes: false });
const validate = ajv.compile(JSON.parse(readFileSync(schemaFile, "utf8")));

/**
 * @param {string} file
 * @returns {string | null}
 */
function problem(file) {
  if (validate(parse(readFileSync(file, "utf8"), { merge: true }))) return null;
  // Each alternative of a `oneOf` complains. The one that got furthest was probably meant.
  const depth = Math.max(...validate.errors.map((error) => error.instancePath.length));
  const deepest = validate.errors.filter((error) => error.instancePath.length === depth);
  return ajv.errorsText(deepest.slice(0, 3));
}

console.log(JSON.stringify(Object.fromEntries(files.map((file) => [file, problem(file)]))));
