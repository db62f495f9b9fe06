import js from "@eslint/js";
import astro from "eslint-plugin-astro";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

// The exported folders are linted too: they hold the compiler's TypeScript, as users get it.
export default defineConfig(
  globalIgnores(["**/.astro/", "**/dist/"]),
  js.configs.recommended,
  typescript.configs.recommended,
  astro.configs.recommended,
);
