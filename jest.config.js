const shared = {
    extensionsToTreatAsEsm: [".ts"],
    transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2022", parser: { syntax: "typescript" } } }] },
    // Sources import each other by the names that they have after the build.
    moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": ["$1.ts", "$1.js"] },
    modulePathIgnorePatterns: ["<rootDir>/out/", "<rootDir>/dist/"],
};

export default {
    // A software rasteriser already uses every core.
    maxWorkers: 1,
    testTimeout: 60_000,
    projects: [
        { ...shared, displayName: "unit", testMatch: ["<rootDir>/__tests__/unit/*.test.js"] },
        {
            ...shared,
            displayName: "browser",
            testMatch: ["<rootDir>/__tests__/browser/*.test.js"],
            globalSetup: "<rootDir>/__tests__/support/serveHarness.js",
            globalTeardown: "<rootDir>/__tests__/support/closeHarness.js",
        },
        { ...shared, displayName: "package", testMatch: ["<rootDir>/__tests__/package/*.test.js"] },
    ],
};
