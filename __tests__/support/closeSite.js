export default function closeSite() {
    return globalThis.siteServer.stop();
}
