/* Starts the page, and joins its parts. */
import { decode, fromBase64, gunzip } from '../common/bytes.js';
import { showAbout } from './about.js';
import { Address } from './address.js';
import { showBrief } from './brief.js';
import { Challenge } from './challenge.js';
import { button, element, onClick } from './dom.js';
import { setUpCopying } from './exporter.js';
import { showStatistics } from './statistics.js';
import { Importer } from './importer.js';
import { listenToKeys } from './keyboard.js';
import { DestinationMap } from './map.js';
import { setUpBuiltinMenu, setUpRuleMenu } from './menu.js';
import { notify, showNotices } from './notice.js';
import { Player } from './player.js';
import { Pointer } from './pointer.js';
import { Session } from './session.js';
import { Display } from './display.js';
import { setUpThemes } from './theme.js';
import { Verdicts } from './verdict.js';

/** @param {string} id */
function embedded(id) {
    return element(id, HTMLScriptElement).text;
}

/** @param {string} id */
function unpacked(id) {
    return gunzip(fromBase64(embedded(id)));
}

/** A worker from a Blob is the one kind that a page from disk may start. */
async function loadProgram() {
    const wasm = await unpacked('wasm');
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
                ? tasks.call('empty', summary.rule, session.notes.ruleFile)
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
    for (const dialog of document.querySelectorAll('dialog'))
        dialog.querySelector('.close')?.addEventListener('click', () => dialog.close());
}

async function start() {
    const program = await loadProgram();
    const session = new Session(program);
    const display = new Display(session);
    setUpThemes(() => display.recolour());
    const builtins = await session.tasks.call('builtins');
    const challenge = new Challenge(builtins, JSON.parse(decode(await unpacked('maps'))));
    const player = new Player(session);
    const importer = new Importer(session, player);
    new Pointer(session, display, player);
    listenToKeys(session, display, player);
    setUpTools(session, display, player);
    setUpBuiltinMenu(session, importer, builtins);
    setUpRuleMenu(session, display, player);
    setUpCopying(session);
    showAbout(session, challenge);
    showBrief(session, importer, challenge);
    new DestinationMap(session, importer, challenge);
    showStatistics(session);
    showNotices(session);
    new Verdicts(session, display, player, challenge, program);
    await new Address(session, importer, player, embedded('start')).openFirst();
    document.body.ariaBusy = 'false';
}

start().catch((error) => notify('error', `this browser cannot run the page: ${error.message}`));
