/* Starts the page, and joins its parts. */
import { fromBase64, gunzip } from '../common/bytes.js';
import { showAbout } from './about.js';
import { button, element, onClick } from './dom.js';
import { keepAddress, offerCopies } from './exporter.js';
import { showFigures } from './figures.js';
import { Importer } from './importer.js';
import { listenToKeys } from './keyboard.js';
import { offerCatalogue, offerRules } from './menu.js';
import { notify, showNotices } from './notice.js';
import { Player } from './player.js';
import { Pointer } from './pointer.js';
import { Session } from './session.js';
import { Stage } from './stage.js';
import { offerThemes } from './theme.js';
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

/** @param {Session} session @param {Stage} stage @param {Player} player */
function offerTools(session, stage, player) {
    /** @param {string} id @param {() => Promise<void>} work */
    const onEdit = (id, work) =>
        onClick(id, () => {
            player.pause();
            session.change(work);
        });
    onEdit('undo', () => session.revisit(-1));
    onEdit('redo', () => session.revisit(1));
    onEdit('clear', async () => {
        const { errand, entry, summary } = session;
        const cleared =
            entry.puzzle === null
                ? errand.call('empty', summary.rule)
                : errand.call('unanswered', entry.puzzle);
        await session.replace((await cleared).entry);
    });
    session.on('edit', () => {
        button('undo').ariaDisabled = String(!session.canUndo);
        button('redo').ariaDisabled = String(!session.canRedo);
    });
    onClick('zoom-in', () => stage.magnify());
    onClick('zoom-out', () => stage.zoom(0.5));
    onClick('fit', () => stage.fit());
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
    const stage = new Stage(session);
    offerThemes(() => stage.recolour());
    const catalogue = await session.errand.call('catalogue');
    const player = new Player(session);
    const importer = new Importer(session, stage, player);
    new Pointer(session, stage, player);
    listenToKeys(session, stage, player);
    offerTools(session, stage, player);
    offerCatalogue(session, importer, catalogue);
    offerRules(session, player);
    offerCopies(session);
    showAbout(session, catalogue);
    showFigures(session);
    showNotices(session);
    showVerdicts(session, player, program);
    await openFirst(session, importer);
    keepAddress(session, player);
    document.body.ariaBusy = 'false';
}

start().catch((error) => notify('error', `this browser cannot run the page: ${error.message}`));
