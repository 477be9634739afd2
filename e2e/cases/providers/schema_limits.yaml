description: Recursive and very deep schemas are cut to fit a provider that takes neither, and stay on offer.
clients: [reference]
strict: { no_recursion: true, max_schema_depth: 20 }
servers:
  odd: { preset: odd-schemas, only: [recursive_ref, deep_nesting] }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { user_text: greet me, wait: 3s } # unless the provider refuses it
  - expect_model: { offers: { server: odd, tool: recursive_ref } }
  - expect_model: { offers: { server: odd, tool: deep_nesting } }
