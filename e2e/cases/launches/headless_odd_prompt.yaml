description: A headless prompt stays text, even if it looks like an option or has quotes and several lines.
mode: headless
model:
  - say: Read the first
  - say: Read the second
steps:
  - prompt: &first "--help is \"one\" option\nand it's $HOME's"
  - expect_model: { user_text: *first }
  - expect_stdout: Read the first
  - prompt: &second "-v is \"another\"\nand that's all"
  - expect_model: { user_text: *second }
  - expect_stdout: Read the second
  - expect_exit: 0
