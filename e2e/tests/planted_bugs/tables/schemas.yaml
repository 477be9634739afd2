cyclic-schema-forwarded:
  effect: "A recursive schema reaches the model unchanged."
  caught: { providers/schema_limits: [step 2] }
defs-dropped:
  effect: "`$defs` is removed, and the references to it are kept."
  caught: { schemas/references: [definition_offered] }
deep-schema-forwarded:
  effect: "A schema deeper than 10 objects reaches the model unchanged."
  caught: { providers/schema_limits: [step 2] }
root-union-forwarded:
  effect: "So does one with `anyOf`, `oneOf` or `allOf` at the root."
  caught: { schemas/root_unions: [request_accepted] }
properties-not-added:
  effect: "So does one without `properties`."
  caught: { schemas/no_properties: [request_accepted] }
items-not-added:
  effect: "So does one with a tuple, or an array without `items`."
  caught: { schemas/arrays: [request_accepted] }
numeric-enum-forwarded:
  effect: "So does one with a numeric enum."
  caught: { schemas/enums_and_formats: [request_accepted] }
  api: gemini
dialect-forwarded:
  effect: "So does one with `$schema`."
  caught: { schemas/generated: [request_accepted] }
  api: gemini
type-array-hides-tool:
  effect: "A tool whose schema has a list of types is not offered."
  caught: { schemas/loose_types: [model] }
boolean-schema-hides-server:
  effect: "One property whose schema is `true` hides all of the server's tools."
  caught: { schemas/boolean_property: [model] }
boolean-schema-ends-list:
  effect: "A property whose schema is `true` costs its tool and those after it."
  caught: { schemas/boolean_property: [model] }
broken-output-schema-hides-server:
  effect: "One output schema that does not compile hides all of the server's tools."
  caught: { schemas/broken_output_schema: [model] }
unknown-dialect-ends-merge:
  effect: "At a schema in an unknown dialect it stops collecting tools, also those of later servers."
  caught: { schemas/unsupported_dialect: [model] }
all-of-forgotten:
  effect: "`anyOf` and `oneOf` at the root are merged, but `allOf` is passed on."
  caught: { schemas/root_unions: [request_accepted] }
required-flag-forwarded:
  effect: "A schema with `required: true` in a property is passed on."
  caught: { schemas/malformed: [request_accepted] }
inner-items-not-added:
  effect: "`items` is added to an array, but not to an array inside it."
  caught: { schemas/arrays: [request_accepted] }
reference-inlined-without-fields:
  effect: "Of a property with a reference in it, only the type is offered."
  caught: { schemas/references: [definition_offered] }
closed-object-loses-optional:
  effect: "A closed object that requires nothing is offered without its properties."
  caught: { schemas/generated: [optional_property_offered] }
optional-made-required:
  effect: "Every property is offered as required."
  caught: { schemas/provider_format: [optional_kept] }
object-offered-as-text:
  effect: "A property of type object is offered as a string."
  caught: { calls/object_argument: [offered_as_object] }
title-stripped-everywhere:
  effect: "Removing the keyword `title` also removes a property of that name."
  caught: { schemas/keywords_as_names: [properties_offered] }
default-dialect-draft-7:
  effect: "An output schema without `$schema` is read as draft 7."
  caught: { schemas/default_dialect_result: [result_accepted] }
arguments-checked-as-draft-7:
  effect: "Arguments are validated, and by draft 7."
  caught: { schemas/default_dialect_arguments: [arguments_accepted] }
