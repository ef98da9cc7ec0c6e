"""An invented animal shelter: run-together names, lk look-ups, and 0 or '' for what is missing."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2024-10-17"
NEVER = "0000-00-00"
# After a column's name, # marks an integer, $ a decimal and @ a date. Each table gets an id.
SCHEMA = """
pet petname kennelcode petkindid# breedid# colour sex# dateofbirth@ datebroughtin@ intakereasonid#
  penid# weightkg$ isneutered# ischipped# chipnumber goodwithkids# goodwithcats# onsite#
  datedied@ puttosleep# breed2id# estimateddob# markings healthnotes hiddencomments tattoonumber
  broughtinbyid# isquarantine# createdby createddate@ lastchangeddate@ recordversion#;
contact forename surname displayname town postcode mobilephone emailaddress isvolunteer# isfosterer#
  isbanned# giftaid# homechecked# isvet# title address1 homephone workphone nomailings# comments
  createddate@;
placement petid# contactid# placementtypeid# dateout@ dateback@ returnreason feecharged$ istrial#
  insuranceno comments createddate@;
petjab petid# jabtypeid# datedue@ dategiven@ batchno cost$;
vetvisit petid# visitdate@ practicename complaint billamount$ ispaid# comments;
moneyin contactid# incometypeid# paymethodid# datereceived@ amount$ receiptno chequeno comments;
volshift contactid# shiftdate@ duty hoursworked$ noshow#;
lostreport contactid# petkindid# datelost@ arealost description datereunited@;
lkpetkind kindname; lkbreed breedname petkindid#; lkintakereason reasonname isretired#;
lkpen penname maxanimals# description; lkplacementtype typename; lkjabtype jabname defaultcost$;
lkincometype typename; lkpaymethod methodname; lksex code# sexname; lkyesno code# name;
lkcoattype name; lksize name; lkdiet name description; lklogtype name; lkurgency name;
sysuser username realname superuser#; sysconfig itemname itemvalue; sysrole rolename securitymap;
sysuserrole userid# roleid#; audittrail action# auditdate@ username tablename description;
dbupgrade version# applieddate@; activesession username since@; diarynote subject note datedue@;
mediafile linkid# linktype# medianame; lettertemplate name path; customreport title category;
extrafield fieldname fieldtype#; extravalue linkid# fieldid# value; webform name header;
petlitter petid# numberinlitter#; petdiet petid# dietid#; voucher contactid# value$ dateissued@;
traploan contactid# loandate@; publishlog petid# site sentdate@; stockitem name balance$
"""
NAMES = """Alfie Bella Biscuit Bramble Clover Dexter Dottie Fudge Gizmo Hazel Jasper Juno Kiki Loki
Luna Mabel Marmite Milo Nala Olive Otis Peanut Pepper Pickle Poppy Rolo Rufus Sage Scout Smudge
Socks Teddy Tilly Toffee Waffles Willow Ziggy Bruno Cleo Duke Echo Fern Gus Honey Ivy Jet Koda
Lottie Moss Nell Onyx Pip Quill Remy Skye Tess Uma Vinnie Wren Yogi Zara Archie Bonnie Chester
Daisy Eric Flo George Hattie Indie Jinx Kit Lenny Maple Ned Oreo Percy Ruby Simba Toby Winnie"""
FIRST = "Aled Bethan Carys Dylan Erin Farah Gareth Helen Imran Jo Kasia Liam Megan Nia Owen Pat Sue"
LAST = """Bevan Chowdhury Davies Edwards Flynn Griffiths Howells Ito Jenkins Khan Lewis Morgan
Nowak Osei Parry Rees Stone Thomas Vaughan"""
TOWNS = "Swansea, Swansea, Neath, Llanelli, Port Talbot, Bridgend"
BREEDS = {
    1: "Lurcher, Staffordshire Bull Terrier, Border Collie, Jack Russell, Greyhound",
    2: "Domestic Short Hair, Domestic Long Hair, Siamese",
    3: "Lop, Lionhead",
    4: "Abyssinian",
}
LOOKUPS = {
    "lkpetkind": "Dog, Cat, Rabbit, Guinea Pig, Ferret",
    "lkintakereason": "Stray, Owner Surrender, Cruelty Case, Owner Died, Abandoned",
    "lkplacementtype": "Adoption, Foster, Reclaimed, Transfer",
    "lkjabtype": "DHPP, Cat Flu, Myxomatosis, Kennel Cough",
    "lkincometype": "Donation, Sponsorship, Legacy, Raffle",
    "lkpaymethod": "Cash, Card, Cheque, Standing Order",
    "lksize": "Small, Medium, Large",
    "lkcoattype": "Short, Long, Rough",
    "sysuser": "admin, reception, kennels",
    "sysconfig": "OrganisationName, DefaultSpecies, AutoArchiveDays",
}


def build(db: sqlite3.Connection) -> None:
    r = Dice(212)
    kinds = {"#": "INT DEFAULT 0", "$": "DOUBLE DEFAULT 0", "@": f"DATE DEFAULT '{NEVER}'"}
    text = "VARCHAR(255) DEFAULT ''"
    for spec in SCHEMA.split(";"):
        table, *names = spec.split()
        columns = ", ".join(f'"{n.rstrip("#$@")}" {kinds.get(n[-1], text)}' for n in names)
        db.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns})")

    def add(table: str, *row: object, **more: object) -> int:
        names = [c[1] for c in db.execute(f"PRAGMA table_info({table})")][1:]
        values = dict(zip(names, row, strict=False)) | more
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return db.execute(sql, list(values.values())).lastrowid or 0

    def ago(least: int, most: int | None = None) -> str:
        return day_from(TODAY, -r.randint(least, most or least))

    for table, options in LOOKUPS.items():
        for name in options.split(", "):
            add(table, name)
    for code in (0, 1):
        add("lksex", code, ("Female", "Male")[code])
        add("lkyesno", code, ("No", "Yes")[code])
    for name, size in ("Kennel Block A", 14), ("Kennel Block B", 8), ("Cattery", 30):
        add("lkpen", name, size)
    add("lkpen", "Small Furries", 12)
    add("lkpen", "Isolation", 4)
    breeds = {k: [add("lkbreed", n, k) for n in v.split(", ")] for k, v in BREEDS.items()}
    for i in range(170):
        first, last = nth_person(FIRST, LAST, i)
        email = f"{first}{last}@example.com".lower() if r.chance(0.8) else ""
        reach = r.pick(TOWNS), f"SA{r.randint(1, 15)} 4QT", f"07700 900{100 + i * 5}", email
        flags = i < 24, 15 < i < 36, i > 164, r.chance(0.4), r.chance(0.6)
        add("contact", first, last, f"{last}, {first}", *reach, *flags, createddate=ago(900, 1500))
        for _ in range(r.randint(3, 25) if i < 21 else 0):
            duty = r.pick("Dog walking, Dog walking, Cleaning, Reception, Cat cuddling")
            missed = r.chance(0.07)
            add("volshift", i + 1, ago(1, 400), duty, 0 if missed else r.randint(3, 12) / 2, missed)
        for _ in range(r.choice((0, 0, 1, 2, 6))):
            kind = r.choice((1, 1, 1, 2, 2, 4)) if r.chance(0.98) else 3
            amount = r.randint(1, 40) * (150 if kind == 3 else 5)
            add("moneyin", i + 1, kind, r.randint(1, 4), ago(1, 650), amount, f"R{i:04}")
        if i % 6 == 0:
            found = ago(1, 9) if r.chance(0.5) else NEVER
            add("lostreport", i + 1, r.randint(1, 2), ago(10, 200), r.pick(TOWNS), "", found)
    for i in range(300):
        named = NAMES.split()
        name = named[i] if i < len(named) else r.choice(named[40:])
        kind = (1, 2, 1, 2, 2, 1, 3, 1, 2, 4, 2)[i % 11]
        days = r.randint(3, 330) if i < 55 else r.randint(130, 900)
        fate = "here" if i < 45 else "foster" if i < 55 else r.pick("1, " * 9 + "3, 4, died")
        here, died, chipped = fate == "here", fate == "died", r.chance(0.75)
        pen = 5 if i % 17 == 9 else (r.randint(1, 2), 3, 4, 4)[kind - 1]
        looks = r.choice(breeds[kind]), r.pick("Black, Black, White, Brown, Ginger, Grey"), i % 2
        entry = ago(days + 60, days + 4200), ago(days), r.choice((1, 1, 1, 2, 2, 3, 4, 5))
        weight = round(r.uniform(0.6, 1.7) * (20, 4, 2, 1)[kind - 1], 1)
        chip = chipped, f"9810{r.randrange(10**11):011}" if chipped else ""
        state = pen * here, weight, r.chance(0.7), *chip, r.chance(0.6), r.chance(0.4), here
        out = days - r.randint(2, min(days - 1, 100))
        end = ago(out) if died else NEVER, died and r.chance(0.6)
        pet = add(
            "pet",
            name,
            f"K{1000 + i}",
            kind,
            *looks,
            *entry,
            *state,
            *end,
            createddate=ago(days - 1),
        )
        if fate == "foster":
            add("placement", pet, r.randint(17, 26), 2, ago(out))
        elif fate.isdigit():
            fee = (r.choice((150, 200)), r.choice((70, 90)), 35, 15)[kind - 1] * (fate == "1")
            add("placement", pet, r.randint(20, 164), int(fate), ago(out), NEVER, "", fee)
        elif here and days > 120 and r.chance(0.5):
            why = r.pick("Allergies, Behaviour, Behaviour, Landlord")
            add("placement", pet, r.randint(20, 170), 1, ago(90, 110), ago(20, 80), why, 90)
        if kind < 4:
            add("petjab", pet, kind, ago(days - 1), ago(days - 2), f"B{i % 23}7", 18 + kind * 4)
            if here:
                add("petjab", pet, r.choice((1, 4)) if kind == 1 else kind, ago(-90, 30))
        for _ in range(r.choice((0, 0, 1, 1, 3))):
            vet = r.pick("Gower Vets, Gower Vets, Tawe Animal Hospital, Castle Street Surgery")
            what = r.pick("Dental, Dental, Skin, Lameness, Ear infection, Upset stomach")
            add(
                "vetvisit",
                pet,
                ago(out, days),
                vet,
                what,
                r.randint(2500, 48000) / 100,
                r.chance(0.9),
            )
        add("audittrail", 0, ago(days - 1), r.pick("reception, kennels"), "pet", f"created {name}")
