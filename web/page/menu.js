/* Picking a built-in pattern or puzzle, and a rule. */
import { element, onSubmit } from './dom.js';

/** @import { Builtins } from '../common/types.js' */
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
    menu.addEventListener('change', () => {
        const [kind, which] = menu.value.split(' ');
        const rule =
            session.summary.rule.split(':')[0]; /* without its grid, which may be too small */
        menu.selectedIndex = 0;
        if (kind === 'pattern') importer.open(() => tasks.call('builtin', which));
        else if (kind === 'puzzle')
            importer.open(() => tasks.call('unanswered', puzzles[Number(which)].text));
        else if (kind === 'soup' || kind === 'empty') importer.open(() => tasks.call(kind, rule));
    });
}

/** @param {Session} session @param {Player} player */
export function setUpRuleMenu(session, player) {
    const presets = element('rule-presets', HTMLSelectElement);
    const field = element('rule', HTMLInputElement);
    const show = () => {
        presets.value = field.value = session.summary.rule;
        if (presets.selectedIndex < 0) presets.value = '';
        presets.disabled = field.disabled = session.layout !== null;
    };
    /** @param {string} rule */
    const choose = (rule) => {
        player.pause();
        if (rule !== session.summary.rule) return session.change(() => session.setRule(rule));
    };
    session.on('edit', show);
    presets.addEventListener('change', async () => {
        await choose(presets.value);
        show();
    });
    field.addEventListener('change', () => choose(field.value));
    field.addEventListener(
        'blur',
        () => field.value === session.summary.rule || session.change(async () => show()),
    );
    onSubmit('rule-form', () => {}); /* Enter has caused a change already */
}
