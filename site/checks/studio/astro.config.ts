import starlight from "@astrojs/starlight";
import { defineConfig } from "astro/config";

export default defineConfig({
  cacheDir: ".astro/cache",
  integrations: [starlight({ title: "Studio", pagefind: false, expressiveCode: false, disable404Route: true })],
});
