export default function closeHarness() {
    return globalThis.harnessSite.close();
}
