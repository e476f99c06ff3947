import json
import shutil
import subprocess

import pytest

from companion.web.slim import slimmed
from tools.catalogues import ROOT

TOKENS = """
const tokens = (text) => require("espree").tokenize(text, { ecmaVersion: "latest", sourceType: "module", loc: true })
  .map(({ value, loc }) => `${loc.start.line} ${value.replace(/ *\\n */g, "\\n")}`).join();
const scripts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(scripts.filter(([, one, other]) => tokens(one) !== tokens(other)).map(([name]) => name)));
"""


def test_remarks_and_margins_go_and_strings_stay():
    source = b'/**\n * Why.\n */\nconst a = /** @type {X} */ ("image/*"); // why\n  go("http://host", "*/");\n'
    assert slimmed(source) == b'\n\n\nconst a =  ("image/*");\ngo("http://host", "*/");\n'


def test_every_script_keeps_its_tokens_on_their_lines():
    if not (shutil.which("node") and (ROOT / "node_modules/espree").exists()):
        pytest.skip("needs Node and ESLint's parser")
    sources = {str(file): file.read_bytes() for file in ROOT.glob("companion/**/*.js")}
    scripts = json.dumps([(name, source.decode(), slimmed(source).decode()) for name, source in sources.items()])
    done = subprocess.run(["node", "-e", TOKENS], input=scripts.encode(), capture_output=True, cwd=ROOT, check=True)
    assert json.loads(done.stdout) == []
