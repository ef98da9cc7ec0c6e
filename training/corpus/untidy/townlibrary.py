"""An invented town library: titles and copies, two loan tables, shared codes and unix times."""

import sqlite3
from datetime import datetime

from invent import Dice, day_from, nth_person

TODAY = "2025-06-18"
# After a column's name, # marks an integer and $ a decimal. The first column is the key.
SCHEMA = """
bib bibid# title author mat_cd genre_cd lang_cd publisher pub_year# pages# isbn opac_flg create_ts#
  subtitle uniform_title series edition call_nmbr topic1 topic2 notes last_change_userid#;
bib_copy copyid# bibid# barcode_nmbr branch_cd status_cd price$ acq_dt vendorid# copy_desc
  shelf_loc vol_nmbr damaged_note inventory_dt;
mbr mbrid# first_name last_name card_nmbr class_cd branch_cd city birth_dt email phone join_dt
  expiry_dt barred_flg address1 address2 zip work_phone guarantor_id# alt_contact staff_note
  pin_hash last_login_ts#;
circ circid# copyid# mbrid# out_dt due_dt renew_cnt# branch_cd staffid#;
circ_old circid# copyid# mbrid# out_dt due_dt renew_cnt# branch_cd staffid# ret_dt;
hold holdid# bibid# mbrid# placed_ts# status_cd pickup_branch_cd;
mbr_acct transid# mbrid# trans_cd amount$ outstanding$ create_ts# description;
code_val id# code_type code description default_flg; vendor vendorid# name city active_flg;
event eventid# name branch_cd start_ts# seats# attended#;
suggestion id# mbrid# title status_cd create_ts#; staff staffid# username last_name admin_flg;
settings id# name value; theme id# name title_bg; session id# token last_ts#; perm id# name;
staff_perm id# staffid# permid#; action_log id# staffid# module action ts#; schema_ver id# version;
marc_tag_dm id# tag description; marc_subfield_dm id# tag subfield_cd description;
bib_field id# bibid# tag field_data; mbr_field id# mbrid# code data; mbr_field_dm id# description;
notice_tpl id# name title content; notice_queue id# mbrid# status type; z_server id# name host;
import_batch id# file_name status; import_rec id# batchid# title author; label_layout id# name;
saved_report id# name type; serial id# bibid# status; serial_issue id# serialid# pub_dt;
ill_request id# mbrid# title status; tag id# term; bib_tag id# bibid# tagid#; news id# title;
closed_day id# day description; shelf_list id# name; shelf_list_item id# listid# bibid#;
sip_account id# login; stopword id# word
"""
CODES = {
    "MAT": "BK Book, LP Large print, AB Audiobook, DVD DVD",
    "GENRE": "CR Crime, RO Romance, SF Science fiction, HI History, BI Biography, CH Children's",
    "LANG": "eng English, pol Polish, fre French",
    "BRANCH": "CEN Ludlow Central, CRA Craven Arms, MOB Mobile van",
    "COPYSTAT": "in On shelf, out On loan, lst Lost, mnd Being mended, wd Withdrawn",
    "CLASS": "A Adult, J Junior, S Senior, H Housebound",
    "HOLDSTAT": "W Waiting, R Ready for pickup, F Filled, X Cancelled",
    "TRANS": "F Overdue fine, L Lost item charge, P Printing",
    "SUGSTAT": "N New, O Ordered, X Rejected",
}
STARTS = """The Silent, A Winter, The Last, Beyond the, The Glass, Under the, The Hidden, One More,
The Crooked, Return to the, The Paper, A Distant, The Iron"""
ENDS = """Harbour Orchard Bridge Garden Lantern River Kingdom Station Meadow Tower Island Road Mill
Forest Shore Valley Crown"""
FIRST = """Ada Brian Cerys Derek Esme Fiona Glyn Hana Ian Joyce Kofi Lena Martin Nora Omar Peggy
Rhys Sofia Trevor"""
LAST = """Archer Baines Corfield Dhillon Edge Farr Gittins Hale Innes Jukes Kaur Lowe Mazur Nott
Oakes Preece Reyes Sayce Tudor Uddin Vale Watts Yapp"""
AUTHORS = """Marsh, Edith; Okoro, Daniel; Lindqvist, Karin; Pryce, Tom; Banerjee, Anita;
Wolfe, Hugh; Castell, Marie; Dunmore, Ray; Sato, Emi; Thackray, Ben; Orwin, Jill"""


def build(db: sqlite3.Connection) -> None:
    r = Dice(213, (9, 17))
    kinds = {"#": "INTEGER", "$": "DECIMAL(8,2)"}
    for spec in SCHEMA.split(";"):
        table, *names = spec.split()
        key, *rest = (f'"{n.rstrip("#$")}" {kinds.get(n[-1], "VARCHAR(80)")}' for n in names)
        db.execute(f"CREATE TABLE {table} ({key} PRIMARY KEY, {', '.join(rest)})")

    def add(table: str, *row: object) -> int:
        width = len(db.execute(f"PRAGMA table_info({table})").fetchall())
        values = [None, *row, *[None] * width][:width]
        sql = f"INSERT INTO {table} VALUES ({', '.join('?' * width)})"
        return db.execute(sql, values).lastrowid or 0

    def ago(least: int, most: int) -> str:
        return day_from(TODAY, -r.randint(least, most))

    def unix(day: str) -> int:
        return int(datetime.fromisoformat(r.moment(day) + "+00:00").timestamp())

    def branch() -> str:
        return r.pick("CEN, CEN, CEN, CRA, CRA, MOB")

    for kind, codes in CODES.items():
        for i, code in enumerate(codes.split(", ")):
            add("code_val", kind, *code.split(" ", 1), "NY"[i == 0])
    for name, city in ("Marches Books", "Hereford"), ("Severn Media", "Telford"), ("Folio", "Bath"):
        add("vendor", name, city, "Y")
        add("staff", f"desk_{city.lower()}", r.choice(LAST.split()), "N")
    add("settings", "library_name", "Ludlow Town Library")
    for i in range(160):
        first, last = nth_person(FIRST, LAST, i)
        kind = r.pick("A, A, A, A, J, J, S, S, H")
        born = ago(*{"A": (7000, 23000), "J": (2500, 5800)}.get(kind, (24000, 33000)))
        city = r.pick("Ludlow, Ludlow, Ludlow, Craven Arms, Clun, Tenbury Wells")
        email = f"{first[0]}{last}{i}@example.net".lower() if r.chance(0.75) else ""
        dates = ago(520, 2400) if i < 140 else ago(1, 300), ago(-600, 90)
        person = first, last, f"P{20400 + i}", kind, branch(), city, born, email
        add("mbr", *person, f"01632 960{100 + i}", *dates, r.flag(0.04))
    starts = [s.strip() for s in STARTS.split(",")]
    authors = [a.strip() for a in AUTHORS.split(";")]
    for i in range(200):
        title = f"{starts[i % 13]} {ENDS.split()[i % 17]}"
        codes = r.pick("BK, BK, BK, BK, LP, AB, DVD"), r.pick("CR, CR, CR, RO, SF, HI, BI, CH, CH")
        language = r.pick("eng, " * 20 + "pol, fre")
        issue = r.pick("Penguin, Faber, Orion, Seren"), r.randint(1975, 2023), r.randint(40, 780)
        pages = issue if codes[0] in ("BK", "LP") else (*issue[:2], None)
        added = ago(520, 2500) if i < 180 else ago(5, 160)
        record = title, r.choice(authors), *codes, language, *pages, f"9780{r.randrange(10**9):09}"
        bib = add("bib", *record, "Y", unix(added))
        for n in range(r.choice((1, 1, 2, 2, 4))):
            status = r.pick("in, " * 12 + "out, " * 5 + "lst, mnd, wd") if i < 180 else "in"
            home, price = branch(), r.randint(499, 2999) / 100
            copy = add(
                "bib_copy", bib, f"3{bib:04}{n}", home, status, price, added, r.randint(1, 3)
            )
            for slot in r.sample(range(2, 14), r.randint(0, 9) if i < 180 else 0):
                out, who = ago(slot * 38, slot * 38 + 5), r.randint(1, 135)
                kept = r.randint(3, 21) if r.chance(0.85) else r.randint(22, 32)
                loan = copy, who, out, day_from(out, 21), 0, home, r.randint(1, 3)
                add("circ_old", *loan, day_from(out, kept))
                if kept > 21:
                    fine = (kept - 21) * 0.25
                    add("mbr_acct", who, "F", fine, fine * r.chance(0.2), unix(day_from(out, kept)))
            if status == "out":
                out, renewals = ago(0, 45), r.choice((0, 0, 1, 2))
                due = day_from(out, 21 * (1 + renewals))
                add("circ", copy, r.randint(1, 100), out, due, renewals, home, r.randint(1, 3))
            elif status == "lst":
                add(
                    "mbr_acct",
                    r.randint(1, 135),
                    "L",
                    price,
                    price * r.chance(0.5),
                    unix(ago(1, 70)),
                )
    for _ in range(90):
        when = unix(ago(1, 120))
        add("hold", r.randint(1, 60), r.randint(1, 140), when, r.pick("W, W, R, F, F, X"), branch())
        add("action_log", r.randint(1, 3), "CIRC", "HOLD", when)
    for i in range(48):
        name = r.pick("Rhyme Time, Rhyme Time, Book Club, Author Talk, Lego Club")
        day, seats = day_from(TODAY, 45 - i * 8), r.choice((20, 30, 40))
        add("event", name, branch(), unix(day), seats, r.randint(4, seats) if day < TODAY else None)
    for end in ENDS.split():
        add("suggestion", r.randint(1, 140), f"{end} Days", r.pick("N, O, X"), unix(ago(1, 200)))
    # A loan keeps its number when it is moved to the old loans.
    db.execute("UPDATE circ SET circid = circid + (SELECT MAX(circid) FROM circ_old)")
