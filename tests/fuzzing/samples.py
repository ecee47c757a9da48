"""Sound files for the fuzzers to start from."""

import csv
import io
import json
from pathlib import Path

from collection.card_lists import write_card_list
from tests.engine.plantalea import cases as plantalea
from tests.engine.plantopia import logs as plantopia
from tests.fuzzing.targets import NAMES
from tests.support.workbooks import as_ods, unzipped

PLANTALEA_LOGS = [case["log"] for case in plantalea.CASES]
PLANTOPIA_LOGS = [case["log"] for case in plantopia.CASES]
PLANTALEA_EDITION = "".join(plantalea.EDITION_FILE.read_text(encoding="utf-8").splitlines(keepends=True)[::8])
PLANTOPIA_EDITION = json.loads((Path(plantopia.__file__).parent / "plantopia-classic.json").read_bytes())

TABLE = 'Number,Name,Quantity,Trade Quantity,Set\n012,Monstera,2,1,PLA\n7,"Fern, Café",1,,PLA\n,Hoya,3,,PLA\n'
TEXT_LISTS = [
    TABLE,
    'sep=;\r\nMy cards\r\nCard #;Qty;Notes\r\n#12;2,00;"a;b"\r\n="013";1;\r\n014/089;;\r\n',
    "Count\tCard Name\tEdition\n2\tMonstera\tPLA\n1\tHoya 2\tPLA\n4\tIsland\tM21\n",
    "// Mine\n012 x2\n2x 013\n14x2\n001-020 x2\n1 2 3 12x2\nfor trade: 012 x2\n# the end\n",
    "Monstera\n2 Monstera\nMonstera x2 // mine\n2x Monstera (PLA) 12 *F*\n007 Fern, Café\nHoya 2\n",
    "12,2,0\n13,1,1\n2 12\n",
]
WORKBOOKS = [
    unzipped(write_card_list("xlsx", {"012": 2, "007": 1}, NAMES, for_trade={"012": 1})),
    unzipped(as_ods(list(csv.reader(io.StringIO(TABLE))))),
    unzipped(as_ods([["012", "2"], ["Monstera"], ["001-005"]])),
]
