/* Picking a built-in pattern or puzzle, and a rule. */
import { element, onChoose, onSubmit } from './dom.js';

/** @import { Builtins } from '../common/types.js' */
/** @import { Display } from './display.js' */
/** @import { Importer } from './importer.js' */
/** @import { Player } from './player.js' */
/** @import { Session } from './session.js' */

/** @param {Session} session @param {Importer} importer @param {Builtins} builtins */
export function setUpBuiltinMenu(session, importer, { patterns, puzzles }) {
    const menu = element('builtins', HTMLSelectElement);
    const { tasks } = session;
    element('builtins-patterns').append(
        ...patterns.map((name) => new Option(name, `pattern ${name}`)),
    );
    element('builtins-puzzles').append(
        ...puzzles.map(({ name }, i) => new Option(name, `puzzle ${i}`)),
    );
    onChoose('builtins', (choice) => {
        const [kind, which] = choice.split(' ');
        menu.selectedIndex = 0;
        if (kind === 'pattern') importer.open(() => tasks.call('builtin', which));
        else if (kind === 'puzzle') importer.openPuzzle(puzzles[Number(which)].text);
        else if (kind === 'soup' || kind === 'empty')
            importer.open(() => tasks.call(kind, session.summary.rule, session.notes.ruleFile));
    });
}

/** @param {Session} session @param {Display} display @param {Player} player */
export function setUpRuleMenu(session, display, player) {
    const presets = element('rule-presets', HTMLSelectElement);
    const field = element('rule', HTMLInputElement);
    const pen = element('pen-state', HTMLInputElement);
    const showPen = () => {
        const highest = session.summary.states - 1;
        session.penState = Math.max(1, Math.min(Math.trunc(pen.valueAsNumber) || 1, highest));
        Object.assign(pen, { max: highest, value: session.penState });
        element('pen').hidden = highest === 1;
    };
    session.on('edit', showPen);
    pen.addEventListener('change', showPen);
    /* An earlier change may end while the user is typing, or is about to. */
    let isTyping = false;
    field.addEventListener('input', () => (isTyping = true));
    const show = () => {
        const { rule } = session.summary;
        if (!isTyping && field.value !== rule) {
            field.value = rule;
            if (document.activeElement === field) field.select();
        }
        presets.value = rule.split(':')[0];
        if (presets.selectedIndex < 0) presets.value = '';
        presets.disabled = field.disabled = session.layout !== null;
    };
    /** @param {(old: string) => string} ruleAfter asked once the changes before it are done */
    const choose = (ruleAfter) => {
        player.pause();
        return session.change(async () => {
            const old = session.summary.rule;
            const rule = ruleAfter(old);
            if (rule !== old) await session.setRule(rule);
            if (session.summary.rule.split(':')[1] !== old.split(':')[1]) display.fit();
        });
    };
    session.on('edit', show);
    onChoose('rule-presets', async (rule) => {
        await choose((old) => old.replace(/^[^:]*/, rule)); /* on the same grid */
        show();
    });
    field.addEventListener('change', () => {
        const typed = field.value;
        isTyping = false;
        choose(() => typed);
    });
    field.addEventListener('blur', () => {
        isTyping = false;
        if (field.value !== session.summary.rule) session.change(async () => show());
    });
    onSubmit('rule-form', () => {}); /* Enter has caused a change already */
}
