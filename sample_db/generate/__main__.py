"""Write every sample's CSV files, beside its schema or under the folder given."""

import csv
import sys
from pathlib import Path
from random import Random

from nldb.samples import SAMPLES
from sample_db.generate import league, shop, space

GENERATORS = {"shop": shop.generate, "league": league.generate, "space": space.generate}


def main(root: Path) -> None:
    for name, generate in GENERATORS.items():
        (root / name).mkdir(parents=True, exist_ok=True)
        for table, rows in generate(Random(name), SAMPLES[name].today).items():
            with (root / name / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)


main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent)
