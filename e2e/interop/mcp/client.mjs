// Connects the official TypeScript SDK to a server, makes some calls, and prints what it got as JSON.
import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as types from "@modelcontextprotocol/sdk/types.js";

/**
 * @type {{transport: "stdio" | "http" | "sse", command?: string, args?: string[], url?: string,
 *   headers?: Record<string, string>, browser?: string[], calls: types.CallToolRequest["params"][]}}
 */
const job = JSON.parse(process.argv[2]);

/** @type {(code: string) => void} */
let gotCode;
/** @type {Promise<string>} */
const code = new Promise((resolve) => (gotCode = resolve));
const callback = createServer((request, response) => {
  gotCode(new URL(request.url, "http://127.0.0.1").searchParams.get("code"));
  response.end();
});
await new Promise((resolve) => callback.listen(0, "127.0.0.1", resolve));

const saved = {};
const redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`;
/** @type {import("@modelcontextprotocol/sdk/client/auth.js").OAuthClientProvider | undefined} */
const authProvider = job.browser && {
  redirectUrl,
  clientMetadata: { redirect_uris: [redirectUrl], client_name: "interop" },
  clientInformation: () => saved.client,
  saveClientInformation: (client) => void (saved.client = client),
  tokens: () => saved.tokens,
  saveTokens: (tokens) => void (saved.tokens = tokens),
  codeVerifier: () => saved.verifier,
  saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
  redirectToAuthorization: async (url) => {
    await promisify(execFile)(job.browser[0], [...job.browser.slice(1), url.href]);
  },
};

/** @returns {import("@modelcontextprotocol/sdk/shared/transport.js").Transport} */
function transport() {
  if (job.transport === "stdio") return new StdioClientTransport(job);
  const Remote = job.transport === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Remote(new URL(job.url), { authProvider, requestInit: { headers: job.headers } });
}

/** @returns {Client} */
function newClient() {
  const capabilities = { roots: {}, sampling: {}, elicitation: {} };
  const client = new Client({ name: "interop", version: "1" }, { capabilities });
  client.setRequestHandler(types.ListRootsRequestSchema, () => ({ roots: [{ uri: "file:///root" }] }));
  client.setRequestHandler(types.ElicitRequestSchema, () => ({ action: "decline" }));
  client.setRequestHandler(types.CreateMessageRequestSchema, () => ({
    model: "none",
    role: "assistant",
    content: { type: "text", text: "sampled" },
  }));
  return client;
}

let client = newClient();
const first = transport();
try {
  await client.connect(first);
} catch (error) {
  if (!(error instanceof UnauthorizedError)) throw error;
  await first.finishAuth(await code);
  client = newClient();
  await client.connect(transport());
}

const report = { tools: [], results: [] };
let cursor;
do {
  const page = await client.listTools({ cursor });
  report.tools.push(...page.tools.map((tool) => tool.name));
  cursor = page.nextCursor;
} while (cursor);
for (const call of job.calls) {
  const result = await client.callTool(call).catch((error) => ({ content: [{ text: error.message }] }));
  report.results.push(result.content[0].text ?? result.content[0].type);
}
await client.close();
process.stdout.write(JSON.stringify(report), () => process.exit(0));
