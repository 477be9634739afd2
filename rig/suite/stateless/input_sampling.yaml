description: An approved request for the model in a result is answered in the retry, under the server's key.
kind: requirement
level: must
spec: 2026-07-28 basic/patterns/mrtr#client-requirements-basic-workflow
protocol: strict
requires: [sampling]
wait: 15s
servers:
  quiz:
    revisions: "2026-07-28"
    tools:
      - name: play
        description: Plays a quiz.
        steps:
          - request:
              method: sampling/createMessage
              params: { maxTokens: 200, messages: [{ role: user, content: { type: text, text: Name a wading bird } }] }
        result: the quiz is over
model:
  - call: { server: quiz, tool: play }
  - say: A heron
  - say: All done
steps:
  - prompt: start the quiz
  - expect_mcp: { server: quiz, sent: { result: { resultType: input_required } } }
    label: input_asked
  - do: approve_sampling
    label: approved
  - expect_mcp: { server: quiz, method: tools/call, params: { inputResponses: { input-1: { $contains: A heron } } } }
    label: retried
  - expect_model: { tool_result: the quiz is over }
    label: result_arrives
