export default function closeSite() {
    globalThis.siteServer.stop();
}
