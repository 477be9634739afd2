extends: _base.yaml
description: Piped text reaches the model ahead of the prompt.
launch: false
model:
  - say: It was the lighthouse
steps:
  - run:
      command: ["{{program}}", --prompt, what went dark]
      stdin: The lighthouse went dark at nine.
  - expect_model: { request: { $regex: 'went dark at nine\.\s+what went dark' } }
  - expect_stdout: It was the lighthouse
  - expect_exit: 0
