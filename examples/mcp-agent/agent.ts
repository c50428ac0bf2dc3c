// node agent.ts FILE WORDS. An agent framework needs only the address and the headers.
import { openAsBlob } from 'node:fs';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { AttacheHost } from 'attache/client';

const { ATTACHE_URL: baseUrl = '', SERVICE_KEY: serviceKey = '' } = process.env;
const [path = '', query] = process.argv.slice(2);
const attache = new AttacheHost({ baseUrl, serviceKey }).asUser('user-42');
const { id } = await attache.createConversation({ externalId: 'chat-7' });
await attache.upload(id, new File([await openAsBlob(path)], path));

const url = new URL(`${baseUrl}/v1/conversations/${id}/mcp`);
const headers = { Authorization: `Bearer ${serviceKey}`, 'Attache-User': 'user-42' };
const mcp = new Client({ name: 'agent', version: '1' });
await mcp.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
console.log((await mcp.callTool({ name: 'resource_search', arguments: { query } })).content);
await mcp.close();
