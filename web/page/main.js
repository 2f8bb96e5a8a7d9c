/* Starts the page, and joins its parts. */
import { fromBase64, gunzip } from '../common/bytes.js';
import { showAbout } from './about.js';
import { Address } from './address.js';
import { button, element, onClick } from './dom.js';
import { setUpCopying } from './exporter.js';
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
    if (!WebAssembly.validate(wasm)) throw new Error('it has no WebAssembly with SIMD');
    return {
        library: await WebAssembly.compile(wasm),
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
        button('undo').ariaDisabled = String(!session.history.neighbour(-1));
        button('redo').ariaDisabled = String(!session.history.neighbour(1));
    });
    onClick('zoom-in', () => display.zoomIn());
    onClick('zoom-out', () => display.zoom(0.5));
    onClick('fit', () => display.fit());
}

async function start() {
    const program = await loadProgram();
    const session = new Session(program);
    const display = new Display(session);
    setUpThemes(() => display.recolour());
    const builtins = await session.tasks.call('builtins');
    const player = new Player(session);
    const importer = new Importer(session, player);
    new Pointer(session, display, player);
    listenToKeys(session, display, player);
    setUpTools(session, display, player);
    setUpBuiltinMenu(session, importer, builtins);
    setUpRuleMenu(session, display, player);
    setUpCopying(session);
    showAbout(session, builtins);
    showStatistics(session);
    showNotices(session);
    showVerdicts(session, player, program);
    await new Address(session, importer, player, embedded('start')).openFirst();
    document.body.ariaBusy = 'false';
}

start().catch((error) => notify('error', `this browser cannot run the page: ${error.message}`));
