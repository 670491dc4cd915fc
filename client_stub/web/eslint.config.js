import js from "@eslint/js";
import typescript from "typescript-eslint";

const globals = ["AbortSignal", "Buffer", "URL", "WebAssembly", "console", "document", "fetch",
  "performance", "setTimeout", "window"];

export default typescript.config(
  { ignores: ["**/dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: Object.fromEntries(globals.map((name) => [name, "readonly"])) },
    rules: { "max-len": ["error", 100] },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
  {
    files: ["{examples,tests}/**/*.ts"],
    languageOptions: {
      parserOptions: { projectService: false, project: "tsconfig.example.json" },
    },
  },
);
