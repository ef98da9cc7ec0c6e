"""An invented sheet of a town's street trees."""

import sqlite3

from invent import Dice, day_from, insert

TODAY = "2025-10-14"
SPECIES = (
    "London Plane/Platanus x hispanica, Common Lime/Tilia x europaea, Common Lime/Tilia x europaea,"
    " Ash/Fraxinus excelsior, English Oak/Quercus robur, Silver Birch/Betula pendula,"
    " Rowan/Sorbus aucuparia, Wild Cherry/Prunus avium, Norway Maple/Acer platanoides,"
    " Field Maple/Acer campestre, Horse Chestnut/Aesculus hippocastanum"
)
STREETS = (
    "Mill Lane/Abbey, Priory Road/Abbey, Church Street/Abbey, Station Road/Castle,"
    " High Street/Castle, Albert Terrace/Castle, Victoria Avenue/Northfield, Moor Drive/Northfield,"
    " Ferry Road/Riverside, Wharf Street/Riverside, Kings Walk/St Johns, Glebe Close/St Johns"
)


def build(db: sqlite3.Connection) -> None:
    d = Dice(91)
    db.execute(
        'CREATE TABLE Sheet1 ("Tag No" TEXT, "Common Name" TEXT, "Botanical" TEXT, "Street" TEXT,'
        ' "Ward" TEXT, "Sited In" TEXT, "Ht (m)" REAL, "Girth cm" INT, "Spread (m)" REAL,'
        ' "Cond." TEXT, "Yr Planted" INT, "Last Insp" TEXT, "Insp By" TEXT, "Work Reqd" TEXT,'
        ' "Priority" TEXT, "Est £" REAL, "TPO?" TEXT, "Notes" TEXT)'
    )
    for i in range(740):
        age = d.randint(1, 95)
        height = round(2 + age * d.uniform(0.1, 0.27), 1)
        state = d.pick("Good, Good, Good, Good, Good, Fair, Fair, Fair, Poor, Poor, Dead")
        work = d.pick("Crown lift, Pollard, Deadwood, Crown reduction") if d.chance(0.3) else None
        work = "Fell" if state == "Dead" else work
        row: list[object] = [f"T{1001 + i}", *d.pick(SPECIES).split("/")]
        row += [*d.pick(STREETS).split("/"), d.pick("Verge, Verge, Pavement, Planter"), height]
        row += [int(12 + age * d.uniform(2, 4)), round(height * d.uniform(0.4, 0.8), 1), state]
        row += [2025 - age if d.chance(0.85) else None]
        seen = [day_from(TODAY, -d.randint(1, 1400)), d.pick("R Okafor, J Pryce, M Lindley")]
        row += seen if d.chance(0.94) else [None, None]
        job = [work, d.pick("Urgent, Medium, Low, Low"), d.randint(8, 190) * 10]
        row += job if work else [None] * 3
        note = d.pick("Roots lifting footway, Ivy on stem, Fungus at base, Near overhead cables")
        insert(db, "Sheet1", *row, d.flag(0.15), note if d.chance(0.15) else None)
