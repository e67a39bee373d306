// The @stylistic rules are the formatter. A rule set stays on one line or on several, as it was written.
export default {
  extends: "stylelint-config-recommended",
  plugins: "@stylistic/stylelint-plugin",
  rules: {
    // Rules are grouped by the part of the page that they style, not by specificity.
    "no-descending-specificity": null,
    // Chromium 63, which a TV may run, knows only these older names.
    "property-no-deprecated": [true, { ignoreProperties: ["grid-gap", "grid-column-gap"] }],
    "declaration-property-value-keyword-no-deprecated": [true, { ignoreKeywords: ["break-word"] }],
    // It is newer than stylelint's list.
    "property-no-unknown": [true, { ignoreProperties: ["corner-shape"] }],

    "@stylistic/block-closing-brace-newline-after": "always",
    "@stylistic/block-closing-brace-newline-before": "always-multi-line",
    "@stylistic/block-closing-brace-space-before": "always-single-line",
    "@stylistic/block-opening-brace-newline-after": "always-multi-line",
    "@stylistic/block-opening-brace-space-after": "always-single-line",
    "@stylistic/block-opening-brace-space-before": "always",
    "@stylistic/color-hex-case": "lower",
    "@stylistic/declaration-block-semicolon-newline-after": "always-multi-line",
    "@stylistic/declaration-block-semicolon-space-after": "always-single-line",
    "@stylistic/declaration-block-semicolon-space-before": "never",
    "@stylistic/declaration-block-trailing-semicolon": "always",
    "@stylistic/declaration-colon-space-after": "always-single-line",
    "@stylistic/declaration-colon-space-before": "never",
    "@stylistic/function-comma-space-after": "always-single-line",
    "@stylistic/indentation": 2,
    "@stylistic/max-empty-lines": 1,
    "@stylistic/no-eol-whitespace": true,
    "@stylistic/no-extra-semicolons": true,
    "@stylistic/no-missing-end-of-source-newline": true,
    "@stylistic/number-leading-zero": "always",
    "@stylistic/selector-combinator-space-after": "always",
    "@stylistic/selector-combinator-space-before": "always",
    "@stylistic/selector-list-comma-space-after": "always-single-line",
    "@stylistic/string-quotes": "double",
    "@stylistic/value-list-comma-space-after": "always-single-line",
  },
};
