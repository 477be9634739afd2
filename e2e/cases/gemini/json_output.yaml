extends: _headless.yaml
description: With JSON output, a tool that fails is counted, and the run still ends with an answer.
args: [--output-format, json]
model:
  - call: { tool: read_file, arguments: { file_path: tides.txt } }
  - say: There is no tide table
steps:
  - prompt: when is high water
  - expect_stdout:
      json:
        response: There is no tide table
        session_id: { $regex: '^[0-9a-f-]{36}$' }
        stats: { tools: { totalCalls: 1, totalFail: 1, totalSuccess: 0 } }
        error: { $absent: true }
  - expect_exit: 0
