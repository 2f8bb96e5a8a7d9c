import js from '@eslint/js';

/** What Bundle.cmake cannot join. */
const unsupported = [
    'ImportDefaultSpecifier',
    'ImportNamespaceSpecifier',
    'ImportExpression',
    'ExportDefaultDeclaration',
    'ExportAllDeclaration',
    'ExportSpecifier',
    'ExportNamedDeclaration > VariableDeclaration[kind!="const"]',
].map((selector) => ({ selector, message: 'Use only named imports and exported declarations.' }));

/** Bundle.cmake would take the indents out of it. */
const multiline = { selector: 'TemplateElement[value.raw=/\\n/]', message: 'Write \\n.' };

/** What would let a pattern's text become markup. */
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }));

export default [
    js.configs.recommended,
    {
        rules: {
            'no-undef': 'off', // tsc knows the globals
            eqeqeq: 'error',
            'no-var': 'error',
            'no-shadow': 'error',
            'prefer-const': 'error',
            'no-restricted-properties': ['error', ...markup],
        },
    },
    {
        files: ['common/*.js', 'page/*.js', 'worker/*.js'],
        rules: { 'no-restricted-syntax': ['error', ...unsupported, multiline] },
    },
];
