// The browser to check against is package.json's browserslist.
export default {
  extends: "stylelint-config-recommended",
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      // Chromium 53 has what we use of these: one-word overflow, no underline, and touch-action.
      { ignore: ["css-overflow", "mdn-text-decoration-shorthand", "pointer"] },
    ],
    // Their replacements are newer than Chromium 53.
    "declaration-property-value-keyword-no-deprecated": [true, { ignoreKeywords: ["break-word"] }],
    "declaration-property-value-disallowed-list": { overflow: [/clip|\s/] },
    // Flex boxes gained these long after they were added for other layouts.
    "property-disallowed-list": ["gap", "row-gap", "column-gap", "inset", "aspect-ratio"],
    "no-descending-specificity": null,
  },
};
