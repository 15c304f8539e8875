import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig({ ignores: ['**/target'] }, js.configs.recommended, {
  files: ['**/*.{ts,tsx}'],
  extends: [typescript.configs.strictTypeChecked, hooks.configs.flat.recommended],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    // It warns of what the React Compiler would skip, and the console is not built with that.
    'react-hooks/incompatible-library': 'off',
    'no-restricted-syntax': [
      'error',
      {
        selector: '[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]',
        message: "Users' text stays text: build elements instead.",
      },
    ],
  },
});
