import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const henge = process.env.HENGE_URL ?? 'http://127.0.0.1:8888';

export default defineConfig({
  plugins: [react()],
  // The server puts a fresh nonce in its place.
  html: { cspNonce: 'STYLE_NONCE' },
  // The Content-Security-Policy refuses data: URLs, so nothing is inlined.
  build: { outDir: 'target/dist', assetsInlineLimit: 0, chunkSizeWarningLimit: 700, reportCompressedSize: false },
  server: {
    proxy: { '^/(druid|status)': { target: henge, changeOrigin: false } },
    fs: { allow: ['.', '../examples'] },
  },
});
