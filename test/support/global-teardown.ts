export default () => globalThis.stopServers();
