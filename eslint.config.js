import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
    { ignores: ["dist", "out", "site", "**/*.glsl.ts"] },
    js.configs.recommended,
    { rules: { curly: "error", eqeqeq: "error" }, languageOptions: { globals: globals.node } },
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.recommended],
        rules: {
            "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
            "@typescript-eslint/explicit-member-accessibility": "error",
            "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
        },
    },
    {
        files: ["src/**/*.ts", "effects/**/*.ts"],
        ignores: ["src/babylonInternals.ts"],
        rules: {
            "no-restricted-syntax": [
                "error",
                {
                    selector: "MemberExpression[property.name=/^_/]",
                    message: "Babylon's private members belong in babylonInternals.ts.",
                },
            ],
        },
    },
    {
        files: ["effects/**/*.ts"],
        rules: {
            "no-restricted-imports": [
                "error",
                { patterns: [{ regex: "/src/(?!index\\.js$)", message: "A prefab uses only the public API." }] },
            ],
        },
    },
    {
        files: ["playground/*.js"],
        languageOptions: { globals: { window: false, BABYLON: false, Kindling: false } },
    },
    // Browser tests hand functions to the page, where the harness defines these names.
    {
        files: ["__tests__/**"],
        languageOptions: {
            globals: {
                ...globals.jest,
                ...globals.browser,
                B: false,
                K: false,
                M: false,
                arrangements: false,
                ownCopyOf: false,
                BABYLON: false,
                Kindling: false,
            },
        },
    },
);
