cyclic-schema-forwarded:
  effect: "A recursive schema reaches the model unchanged."
  caught: { providers/schema_limits: [step 2] }
defs-dropped:
  effect: "`$defs` is removed, and the references to it are kept."
  caught: { schemas/references: [step 2] }
deep-schema-forwarded:
  effect: "A schema deeper than 10 objects reaches the model unchanged."
  caught: { providers/schema_limits: [step 2] }
root-union-forwarded:
  effect: "So does one with `anyOf`, `oneOf` or `allOf` at the root."
  caught: { schemas/root_unions: [step 2] }
properties-not-added:
  effect: "So does one without `properties`."
  caught: { schemas/no_properties: [step 2] }
items-not-added:
  effect: "So does one with a tuple, or an array without `items`."
  caught: { schemas/arrays: [step 2] }
numeric-enum-forwarded:
  effect: "So does one with a numeric enum."
  caught: { schemas/enums_and_formats: [step 2] }
  api: gemini
dialect-forwarded:
  effect: "So does one with `$schema`."
  caught: { schemas/generated: [step 2] }
  api: gemini
type-array-hides-tool:
  effect: "A tool whose schema has a list of types is not offered."
  caught: { schemas/loose_types: [model] }
boolean-schema-hides-server:
  effect: "One property whose schema is `true` hides all of the server's tools."
  caught: { schemas/boolean_property: [model] }
