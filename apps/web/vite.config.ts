import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let a proxy serve Attache below a path.
  base: './',
  logLevel: 'warn',
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/apps/web',
    emptyOutDir: true,
    // The page's CSP allows no data: address.
    assetsInlineLimit: 0,
    license: { fileName: 'assets/licenses.md' },
    reportCompressedSize: false,
    // "use client" means nothing to a page without server components.
    rolldownOptions: { checks: { moduleLevelDirective: false, bundlerTimings: false } },
    chunkSizeWarningLimit: 600,
  },
});
