/** The effects that this browser keeps. Each has a small card for the list, and its draft beside that. */
import { createStore, delMany, getMany, keys, promisifyRequest } from "idb-keyval";
import type { VfxFile } from "../../index.js";
import { withAllParts } from "../../src/format/version.js";
import { type Draft, nameOf } from "./Draft.js";
import type { View } from "./view.js";

export interface Card {
    id: string;
    name: string;
    /** Counts the edits that were stored, so that a tab can tell when another has got there first. */
    revision: number;
    /** When it was last edited, as `Date.now` has it. */
    edited: number;
    view: View;
    /** Whether it was split off from an effect that two tabs were editing. */
    isCopy?: boolean;
    thumbnail?: string;
}

/** The database's name, and the key of the single draft, are those of earlier releases. */
const store = createStore("keyval-store", "keyval");
const SINGLE_DRAFT = "kindling-draft";
const CARD = "kindling-card ";
const DRAFT = "kindling-effect ";
const LEFT = "kindling-left ";

const otherTabs = new BroadcastChannel("kindling-library");
const watchers: (() => void)[] = [];
otherTabs.onmessage = () => watchers.forEach((watcher) => watcher());

function announce(): void {
    otherTabs.postMessage(null);
    watchers.forEach((watcher) => watcher());
}

/** Hears of every change, in this tab or another. */
export function watchLibrary(watcher: () => void): void {
    watchers.push(watcher);
}

/** Reads one key and acts on it in a single transaction, so that no other tab comes between. */
function withStored<Value>(key: string, act: (value: Value | undefined, all: IDBObjectStore) => void): Promise<void> {
    return store("readwrite", (all) => {
        const request = all.get(key);
        request.onsuccess = () => act(request.result, all);
        return promisifyRequest(all.transaction);
    });
}

/** The last edited comes first. */
export async function listCards(): Promise<Card[]> {
    const all = (await keys(store)).filter((key) => String(key).startsWith(CARD));
    return (await getMany<Card>(all, store)).filter((card) => card !== undefined).sort((a, b) => b.edited - a.edited);
}

export async function readEntry(id: string): Promise<{ card: Card; draft: Draft } | undefined> {
    const [card, draft] = await getMany([CARD + id, DRAFT + id], store);
    return card && { card, draft };
}

/** Stores the revision after the card's, or a copy if another tab has done that first. Returns what the card must become. */
export async function writeEntry(card: Card, draft: Draft): Promise<Omit<Card, "view" | "thumbnail">> {
    const { id, isCopy, revision } = card;
    const next = { id, isCopy, name: nameOf(draft), revision: revision + 1, edited: Date.now() };
    await withStored<Card>(CARD + id, (stored, all) => {
        if (stored && stored.revision !== revision) {
            Object.assign(next, { id: newId(), isCopy: true });
        }
        all.put({ ...card, ...next }, CARD + next.id);
        all.put(draft, DRAFT + next.id);
    });
    announce();
    return next;
}

/** For a page that is closing, and cannot wait for the database. Returns whether there was room. */
export function leaveBehind(card: Card, draft: Draft): boolean {
    try {
        localStorage.setItem(LEFT + newId(), JSON.stringify({ card, draft }));
        return true;
    } catch {
        return false;
    }
}

/** Stores what closing pages have left behind. Returns the id that each has now, by the id that it had. */
export async function storeLeftovers(): Promise<Map<string, string>> {
    const ids = new Map<string, string>();
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(LEFT))) {
        const left: { card: Card; draft: Draft } | null = JSON.parse(localStorage.getItem(key) ?? "null");
        if (left && JSON.stringify((await readEntry(left.card.id))?.draft) !== JSON.stringify(left.draft)) {
            ids.set(left.card.id, (await writeEntry(left.card, left.draft)).id);
        }
        localStorage.removeItem(key);
    }
    return ids;
}

/** Stores a new view or thumbnail, unless another tab has edited or deleted the effect. */
export async function writeCard(card: Card): Promise<void> {
    await withStored<Card>(CARD + card.id, (stored, all) => {
        if (stored?.revision === card.revision) {
            all.put(card, CARD + card.id);
        }
    });
    announce();
}

export async function deleteEntry(id: string): Promise<void> {
    await delMany([CARD + id, DRAFT + id], store);
    announce();
}

export function newId(): string {
    return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Moves the single draft of earlier releases into the library. */
export function adoptSingleDraft(viewOf: (draft: Draft) => View): Promise<void> {
    return withStored<{ file: VfxFile; exhibit?: string }>(SINGLE_DRAFT, (old, all) => {
        if (old) {
            const [id, draft] = [newId(), { ...withAllParts(old.file), sandbox: { exhibit: old.exhibit } }];
            const card: Card = { id, name: nameOf(draft), revision: 1, edited: Date.now(), view: viewOf(draft) };
            all.put(card, CARD + id);
            all.put(draft, DRAFT + id);
            all.delete(SINGLE_DRAFT);
        }
    });
}
