import mdx from "@astrojs/mdx";
import { defineConfig } from "astro/config";
import oracle from "./oracle";

export default defineConfig({
  integrations: [oracle(), mdx()],
  trailingSlash: "always",
});
