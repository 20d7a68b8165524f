// Bundles the TypeScript and wasm-bindgen's glue into one file for each entry, and one that they share.

export default {
  input: ["ts/index.ts", "ts/levels.ts"],
  output: { dir: "dist", chunkFileNames: "shared-[hash].js", minify: true, keepNames: true, sourcemap: true },
};
