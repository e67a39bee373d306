// `node old_tv.mjs FILE ...` prints a line for each thing in these styles and scripts that Chromium 63 lacks.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import doiuse from "doiuse";
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import editions from "eslint-plugin-es-x";
import postcss from "postcss";

const browsers = ["chrome 63"];
const scriptRules = [
  compat.configs["flat/recommended"],
  editions.configs["flat/restrict-to-es2017"],
  {
    rules: { "es-x/no-rest-spread-properties": "off" }, // This part of ES2018 came with Chromium 60.
    linterOptions: { noInlineConfig: true },
    settings: { browsers, lintAllEsApis: true, ignoreConditionalChecks: true, "es-x": { aggressive: true } },
  },
];

for (const path of process.argv.slice(2)) {
  const [name, text] = [basename(path), readFileSync(path, "utf8")];
  const report = (finding) => console.log(`${name}: ${finding}`);
  if (name.endsWith(".css")) {
    const onFeatureUsage = ({ feature, featureData }) => featureData.missing && report(feature);
    await postcss([doiuse({ browsers, onFeatureUsage })]).process(text, { from: path });
  } else new Linter().verify(text, scriptRules, name).forEach(({ message }) => report(message));
}
