const shared = {
    extensionsToTreatAsEsm: [".ts"],
    transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2022", parser: { syntax: "typescript" } } }] },
    // Sources import each other by the names that they have after the build.
    moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": ["$1.ts", "$1.js"] },
    // Patterns leave the checkout's own path out: on Windows, a backslash in it would be read as an escape.
    roots: ["<rootDir>/__tests__"],
};

export default {
    // A software rasteriser draws on every core, but compiles on one.
    maxWorkers: 2,
    testTimeout: 180_000,
    projects: [
        { ...shared, displayName: "unit", testMatch: ["**/__tests__/unit/*.test.js"] },
        {
            ...shared,
            displayName: "browser",
            testMatch: ["**/__tests__/browser/*.test.js"],
            globalSetup: "<rootDir>/__tests__/support/serveHarness.js",
            globalTeardown: "<rootDir>/__tests__/support/closeHarness.js",
        },
        {
            ...shared,
            displayName: "package",
            testMatch: ["**/__tests__/package/*.test.js"],
            globalSetup: "<rootDir>/__tests__/support/build.js",
            globalTeardown: "<rootDir>/__tests__/support/closeSite.js",
        },
    ],
};
