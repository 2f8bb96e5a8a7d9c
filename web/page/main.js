/* Starts the page, and joins its parts. */
import { fromBase64, gunzip } from '../common/bytes.js';
import { showAbout } from './about.js';
import { button, element, onClick } from './dom.js';
import { syncAddress, setUpCopying } from './exporter.js';
import { showStatistics } from './statistics.js';
import { Importer } from './importer.js';
import { listenToKeys } from './keyboard.js';
import { setUpBuiltinMenu, setUpRuleMenu } from './menu.js';
import { notify, showNotices } from './notice.js';
import { Player } from './player.js';
import { Pointer } from './pointer.js';
import { Session } from './session.js';
import { Display } from './display.js';
import { setUpThemes } from './theme.js';
import { showVerdicts } from './verdict.js';

/** @param {string} id */
function embedded(id) {
    return element(id, HTMLScriptElement).text;
}

/** A worker from a Blob is the one kind that a page from disk may start. */
async function loadProgram() {
    const wasm = await gunzip(fromBase64(embedded('wasm')));
    if (!WebAssembly.validate(wasm.slice())) throw new Error('it has no WebAssembly with SIMD');
    return {
        wasm,
        script: URL.createObjectURL(new Blob([embedded('worker')], { type: 'text/javascript' })),
    };
}

/** @param {Session} session @param {Display} display @param {Player} player */
function setUpTools(session, display, player) {
    /** @param {string} id @param {() => Promise<void>} work */
    const onEdit = (id, work) =>
        onClick(id, () => {
            player.pause();
            session.change(work);
        });
    onEdit('undo', () => session.restore(-1));
    onEdit('redo', () => session.restore(1));
    onEdit('clear', async () => {
        const { tasks, snapshot, summary } = session;
        const cleared =
            snapshot.puzzle === null
                ? tasks.call('empty', summary.rule)
                : tasks.call('unanswered', snapshot.puzzle);
        await session.replace((await cleared).snapshot);
    });
    session.on('edit', () => {
        button('undo').ariaDisabled = String(!session.canUndo);
        button('redo').ariaDisabled = String(!session.canRedo);
    });
    onClick('zoom-in', () => display.zoomIn());
    onClick('zoom-out', () => display.zoom(0.5));
    onClick('fit', () => display.fit());
}

/** Opens the link in the address, and failing that, what the page was written with. @param {Session} session @param {Importer} importer */
async function openFirst(session, importer) {
    if (location.hash) await importer.openLink(location.hash.slice(1));
    if (session.isOpen) return;
    const { failure } = session;
    await importer.openLink(embedded('start'));
    if (failure) notify('error', failure);
}

async function start() {
    const program = await loadProgram();
    const session = new Session(program);
    const display = new Display(session);
    setUpThemes(() => display.recolour());
    const builtins = await session.tasks.call('builtins');
    const player = new Player(session);
    const importer = new Importer(session, display, player);
    new Pointer(session, display, player);
    listenToKeys(session, display, player);
    setUpTools(session, display, player);
    setUpBuiltinMenu(session, importer, builtins);
    setUpRuleMenu(session, player);
    setUpCopying(session);
    showAbout(session, builtins);
    showStatistics(session);
    showNotices(session);
    showVerdicts(session, player, program);
    await openFirst(session, importer);
    syncAddress(session, player);
    document.body.ariaBusy = 'false';
}

start().catch((error) => notify('error', `this browser cannot run the page: ${error.message}`));
