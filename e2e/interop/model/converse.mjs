// Usage: node converse.mjs API URL stream|whole
//
// Talks to the scripted model through one provider's own SDK: a prompt, the results of the calls
// that it brings, then a new prompt for each further turn. Prints what the SDK read, as JSON.

const [api, url, mode] = process.argv.slice(2);
const stream = mode === "stream";
const model = "fake-model";
const name = "mcp__calc__add";
const schema = { type: "object", properties: { a: { type: "number" } } };
const TURNS = 8;

async function openai() {
  const { default: OpenAI } = await import("openai");
  return new OpenAI({ baseURL: `${url}/v1`, apiKey: "dummy", maxRetries: 0 });
}

async function collect(chunks) {
  const all = [];
  for await (const chunk of chunks) all.push(chunk);
  return all;
}

// `ask` returns the text, the reasoning and its signature, the calls, and what to add to the history; `answer` makes the results.
const adapters = {
  async chat() {
    const { completions } = (await openai()).chat;
    const tools = [{ type: "function", function: { name, parameters: schema } }];
    return {
      async ask(messages) {
        const request = { model, messages, tools };
        // The SDK does not know `reasoning_content`, so it does not join the pieces.
        let thoughts = "";
        const completion = await (stream
          ? completions
              .stream({ ...request, stream_options: { include_usage: true } })
              .on("chunk", ({ choices }) => (thoughts += choices[0]?.delta.reasoning_content ?? ""))
              .finalChatCompletion()
          : completions.create(request));
        const { message } = completion.choices[0];
        const calls = (message.tool_calls ?? []).map(({ id, function: called }) => ({
          id,
          name: called.name,
          arguments: JSON.parse(called.arguments),
        }));
        const reasoning = stream ? thoughts : message.reasoning_content;
        return { text: message.content, reasoning, calls, said: [message], tokens: completion.usage.total_tokens };
      },
      answer: (calls) => calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "five" })),
    };
  },

  async responses() {
    const { responses } = await openai();
    const tools = [{ type: "function", name, parameters: schema, strict: false }];
    return {
      async ask(input) {
        const request = { model, input, tools };
        let response;
        let text = "";
        let streamedArguments = "";
        let thoughts = "";
        if (stream) {
          const events = responses.stream(request);
          events.on("response.output_text.delta", ({ delta }) => (text += delta));
          events.on("response.function_call_arguments.delta", ({ delta }) => (streamedArguments += delta));
          events.on("response.reasoning_summary_text.delta", ({ delta }) => (thoughts += delta));
          response = await events.finalResponse();
        } else {
          response = await responses.create(request);
          text = response.output_text;
        }
        const called = response.output.filter(({ type }) => type === "function_call");
        if (stream && streamedArguments !== called.map((call) => call.arguments).join("")) {
          throw new Error(`the deltas add up to ${streamedArguments}`);
        }
        const calls = called.map((call) => ({ id: call.call_id, name: call.name, arguments: JSON.parse(call.arguments) }));
        const thought = response.output.find(({ type }) => type === "reasoning");
        const reasoning = stream ? thoughts : thought?.summary[0].text;
        const signature = thought?.encrypted_content;
        return { text, reasoning, signature, calls, said: response.output, tokens: response.usage.total_tokens };
      },
      answer: (calls) => calls.map(({ id }) => ({ type: "function_call_output", call_id: id, output: "five" })),
    };
  },

  async anthropic() {
    const { default: Anthropic } = await import("@anthropic-ai/sdk");
    const client = new Anthropic({ baseURL: url, apiKey: "dummy", maxRetries: 0 });
    return {
      async ask(messages) {
        const request = { model, messages, max_tokens: 100, tools: [{ name, input_schema: schema }] };
        const { content, usage } = await (stream
          ? client.messages.stream(request).finalMessage()
          : client.messages.create(request));
        return {
          text: content.map((block) => block.text ?? "").join(""),
          reasoning: content[0].thinking,
          signature: content[0].signature,
          calls: content
            .filter(({ type }) => type === "tool_use")
            .map((block) => ({ id: block.id, name: block.name, arguments: block.input })),
          said: [{ role: "assistant", content }],
          tokens: usage.input_tokens + usage.cache_read_input_tokens + usage.output_tokens,
        };
      },
      answer: (calls) => [
        { role: "user", content: calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "five" })) },
      ],
    };
  },

  async gemini() {
    const { GoogleGenAI } = await import("@google/genai");
    const { models } = new GoogleGenAI({ apiKey: "dummy", httpOptions: { baseUrl: url } });
    const config = { tools: [{ functionDeclarations: [{ name, parametersJsonSchema: schema }] }] };
    return {
      prompt: (text) => ({ role: "user", parts: [{ text }] }),
      async ask(contents) {
        const request = { model, contents, config };
        const chunks = stream
          ? await collect(await models.generateContentStream(request))
          : [await models.generateContent(request)];
        const parts = chunks.flatMap((chunk) => chunk.candidates[0].content.parts);
        return {
          text: chunks.map((chunk) => chunk.text ?? "").join(""),
          reasoning: parts.map((part) => (part.thought ? part.text : "")).join(""),
          signature: parts.find((part) => part.functionCall)?.thoughtSignature,
          calls: chunks
            .flatMap((chunk) => chunk.functionCalls ?? [])
            .map((call) => ({ id: call.id, name: call.name, arguments: call.args })),
          said: chunks.map((chunk) => chunk.candidates[0].content),
          tokens: chunks.at(-1).usageMetadata.totalTokenCount,
        };
      },
      answer: (calls) => [
        { role: "user", parts: calls.map(({ id }) => ({ functionResponse: { id, name, response: { output: "five" } } })) },
      ],
    };
  },

  async ollama() {
    const { Ollama } = await import("ollama");
    const client = new Ollama({ host: url });
    const tools = [{ type: "function", function: { name, parameters: schema } }];
    return {
      async ask(messages) {
        const reply = await client.chat({ model, messages, tools, stream });
        const chunks = stream ? await collect(reply) : [reply];
        const said = chunks.map(({ message }) => message);
        return {
          text: said.map(({ content }) => content).join(""),
          reasoning: said.map(({ thinking }) => thinking ?? "").join(""),
          calls: said.flatMap((message) => message.tool_calls ?? []).map((call) => call.function),
          said,
          tokens: chunks.at(-1).prompt_eval_count + chunks.at(-1).eval_count,
        };
      },
      answer: (calls) => calls.map(() => ({ role: "tool", tool_name: name, content: "five" })),
    };
  },
};

const { prompt = (content) => ({ role: "user", content }), ask, answer } = await adapters[api]();
const history = [];
const read = [];
let pending = [];
for (let turn = 0; turn < TURNS; turn++) {
  history.push(...(pending.length > 0 ? answer(pending) : [prompt(`prompt ${turn}`)]));
  pending = [];
  try {
    const { text, reasoning, signature, calls, said, tokens } = await ask([...history]);
    history.push(...said);
    pending = calls;
    read.push({ text, reasoning: reasoning || undefined, signature, calls: calls.map((call) => [call.name, call.arguments]), tokens });
  } catch (error) {
    read.push({ status: error.status ?? error.status_code ?? null, message: error.message });
  }
}
console.log(JSON.stringify(read));
