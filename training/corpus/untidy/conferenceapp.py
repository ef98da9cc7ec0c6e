"""An invented conference organiser's web application, with tables made by an ORM."""

import sqlite3

from invent import Dice, day_from, nth_person

TODAY = "2026-04-22"
# "name>Table" is a foreign key; "#" marks a whole number and "?" a boolean.
MODELS = {
    "Edition": "name slug city startsOn endsOn capacity# currency status tagline bannerUrl",
    "Profile": "displayName email employer jobTitle country role deletedAt avatarUrl locale phone",
    "Speaker": "profileId>Profile firstTimer? needsTravelSupport? bio website headshotUrl",
    "Room": "name editionId>Edition seats# floor hasLivestream? notes",
    "Track": "name colour description",
    "Topic": "label",
    "Talk": "title editionId>Edition trackId>Track format level status durationMinutes#"
    " submittedAt roomId>Room startsAt headcount# recordingUrl abstract slidesUrl internalNotes",
    "ProposalScore": "talkId>Talk reviewerId>Profile score# comment",
    "TalkFeedback": "talkId>Talk stars# comment",
    "TicketTier": "name editionId>Edition priceCents# quota# description",
    "PromoCode": "code percentOff# maxUses#",
    "Ticket": "reference holderId>Profile editionId>Edition tierId>TicketTier"
    " promoCodeId>PromoCode status paidCents# purchasedAt checkedInAt diet shirtSize"
    " badgeName accessNeeds invoiceNote",
    "Sponsor": "name industry contactEmail website logoUrl",
    "Sponsorship": "sponsorId>Sponsor editionId>Edition level feeCents# status boothNumber",
    "Expense": "editionId>Edition category vendor amountCents# incurredOn",
    "WaitlistEntry": "editionId>Edition email status",
    "LoginLink": "profileId>Profile expiresAt usedAt",
    "MailJob": "profileId>Profile template status",
    "ActivityEntry": "actorId>Profile type description",
    "FeatureSwitch": "name enabled?",
    "SitePage": "title slug status",
    "Upload": "name type sizeBytes#",
    "OutboundHook": "name url status",
    "FormQuestion": "label type required?",
    "FormAnswer": "questionId>FormQuestion ticketId>Ticket value",
    "BadgeLayout": "name template",
    "LeadScan": "sponsorId>Sponsor ticketId>Ticket note",
}
LINKS = [("Speaker", "Talk"), ("Talk", "Topic"), ("Profile", "Talk")]
FIRST = "Amara Bram Chiara Diego Elin Farid Greta Hugo Ines Jonas Keiko Luca Maja Nuno Olga Priya"
FIRST += " Ruben Sanne Tomas"
LAST = "Almeida Bakker Costa Dubois Eriksen Fischer Garcia Horvat Ito Jansen Kowalski Lindgren"
LAST += " Moreau Novak Okafor Petrov Rossi"
SUBJECTS = "Postgres, Rust, Kubernetes, Accessibility, GraphQL, Caching, On-call, TypeScript"
SUBJECTS += ", Passkeys, Mentoring, WebAssembly, Tracing"
TITLES = "% at Scale, Rethinking %, % the Hard Way, A Year of %, % for Sceptics, Beyond %"
TITLES += ", % in Practice, Why We Chose %, % from Scratch, The Cost of %, % Myths, Teaching %"
SPONSORS = "Nimbusly, Ferrostack, Quillbase, Tidepay, Orbitlane, Hexwell, Lumenary, Brightfork"
SPONSORS += ", Kelpworks, Northloop"


def create(db: sqlite3.Connection) -> None:
    for table, spec in MODELS.items():
        columns = ["id TEXT PRIMARY KEY", "createdAt DATETIME", "updatedAt DATETIME"]
        for field in spec.split():
            name, _, target = field.partition(">")
            kind = {"#": "INTEGER", "?": "BOOLEAN"}.get(name[-1], "TEXT")
            kind = "DATETIME" if name.endswith(("At", "On")) else kind
            link = f' REFERENCES "{target}"(id)' if target else ""
            columns.append(f'"{name.rstrip("#?")}" {kind}{link}')
        db.execute(f'CREATE TABLE "{table}" ({", ".join(columns)})')
    for a, b in LINKS:
        db.execute(f"CREATE TABLE _{a}To{b} (A TEXT REFERENCES {a}(id), B TEXT REFERENCES {b}(id))")


def build(db: sqlite3.Connection) -> None:
    d = Dice(813, (9, 17))
    create(db)

    def at(day: str, offset: int = 0) -> str:
        return d.moment(day_from(day, offset)).replace(" ", "T") + ".000Z"

    def put(table: str, *row: object, made: str = "2023-09-04T10:00:00.000Z") -> str:
        key = "cl" + "".join(d.choices("abcdefghijklmnopqrstuvwxyz0123456789", k=23))
        row = (key, made, made, *row, *[None] * (len(MODELS[table].split()) - len(row)))
        db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
        return key

    def link(table: str, a: str, b: str) -> None:
        db.execute(f"INSERT INTO {table} VALUES (?, ?)", (a, b))

    people = []
    for i in range(320):
        name = " ".join(nth_person(FIRST, LAST, i))
        email = name.lower().replace(" ", ".") + "@example.org"
        work = d.pick("Tidepay, Hexwell, Freelance, Railhub, Mediavo, Shopwright, Polder Bank")
        job = d.pick("Developer, Developer, Designer, Engineering Manager, CTO, SRE")
        country = d.pick("Netherlands, Germany, Germany, Portugal, Spain, Denmark, Poland, France")
        role = "ORGANISER" if i < 3 else "REVIEWER" if i < 9 else "MEMBER"
        people.append(put("Profile", name, email, work, job, country, role))
        if i % 5 == 0:
            put("MailJob", people[-1], d.pick("WELCOME, RECEIPT"), d.pick("SENT, SENT, FAILED"))
            put("ActivityEntry", people[-1], "SIGN_IN", "Signed in by email link")
    speakers = [put("Speaker", p, d.chance(0.3), d.chance(0.25)) for p in people[10:70]]
    tracks = [put("Track", t) for t in ("Backend", "Frontend", "Platform", "Leadership")]
    topics = {s: put("Topic", s) for s in SUBJECTS.split(", ")}
    ideas = [(t.replace("%", s), s) for t in TITLES.split(", ") for s in topics]
    d.shuffle(ideas)
    trades = "Cloud, Fintech, Developer Tools"
    sponsors = [put("Sponsor", s, d.pick(trades), f"{s}@example.com") for s in SPONSORS.split(", ")]
    codes = {put("PromoCode", c, n, 100): n for c, n in [("MEETUP10", 10), ("ALUMNI20", 20)]}
    put("PromoCode", "PRESS100", 100, 5)
    put("FeatureSwitch", "lead-scanning", False)
    put("SitePage", "Code of Conduct", "conduct", "PUBLISHED")
    for n, city in enumerate(["Utrecht", "Porto", "Copenhagen"]):
        year, past = 2024 + n, n < 2
        day = f"{year}-06-{12 - n}"
        about = f"Stackfest {year}", f"sf{year}", city, day, day_from(day, 1), 260 + n * 30, "EUR"
        edition = put("Edition", *about, "ARCHIVED" if past else "ON_SALE")
        halls = ["Dom Hall, Canal Room, Attic", "Douro, Ribeira, Cellar", "Harbour, Forge, Loft"][n]
        sizes = zip(halls.split(", "), (280 + n * 20, 120, 60), strict=True)
        rooms = [put("Room", h, edition, s, d.pick("G, 1, 2"), s > 100) for h, s in sizes]
        for _ in range(42 + n * 5):
            title, subject = ideas.pop()
            form = d.pick("STANDARD, STANDARD, STANDARD, LIGHTNING, WORKSHOP, KEYNOTE")
            status = d.pick("ACCEPTED, ACCEPTED, ACCEPTED, REJECTED, REJECTED, WITHDRAWN")
            status = "UNDER_REVIEW" if not past and d.chance(0.2) else status
            sent, given = at(day, -d.randint(90, 150)), past and status == "ACCEPTED"
            row: list[object] = [title, edition, d.choice(tracks), form]
            row += [d.pick("BEGINNER, INTERMEDIATE, ADVANCED"), status]
            row += [{"LIGHTNING": 10, "WORKSHOP": 120, "KEYNOTE": 50}.get(form, 35), sent]
            if given or (status == "ACCEPTED" and d.chance(0.75)):
                row += [d.choice(rooms), at(day, d.randint(0, 1))[:14] + "00:00.000Z"]
            if given:
                video = f"https://video.example.org/{len(ideas)}" if d.chance(0.8) else None
                row += [d.randint(20, 135), video]
            talk = put("Talk", *row, made=sent)
            for speaker in d.sample(speakers, d.choice([1, 1, 1, 1, 2])):
                link("_SpeakerToTalk", speaker, talk)
            link("_TalkToTopic", talk, topics[subject])
            for reviewer in d.sample(people[3:9], d.randint(1, 3)):
                put("ProposalScore", talk, reviewer, d.randint(2, 10), made=at(day, -80))
            for _ in range(d.randint(4, 15) * given):
                put("TalkFeedback", talk, d.choice([2, 3, 4, 4, 5, 5]), made=at(day, 2))
        prices = {"Early Bird": 29900, "Regular": 44900, "Student": 9900, "Corporate": 69900}
        tiers = {t: put("TicketTier", t, edition, p + n * 2000, 100) for t, p in prices.items()}
        for i, person in enumerate(d.sample(people, [190, 240, 170][n])):
            tier = d.pick("Early Bird, Early Bird, Regular, Regular, Regular, Student, Corporate")
            code = d.choice(list(codes)) if d.chance(0.2) else ""
            status = "REFUNDED" if d.chance(0.06) else "CONFIRMED"
            paid = (prices[tier] + n * 2000) * (100 - codes.get(code, 0)) // 100
            bought = at(day, -d.randint(2 if past else 50, 155))
            came = at(day) if past and status == "CONFIRMED" and d.chance(0.9) else None
            row = [f"SF{year % 100}-{i + 1:03}", person, edition, tiers[tier], code or None, status]
            row += [paid, bought, came, d.pick("NONE, NONE, NONE, VEGAN, VEGETARIAN, GLUTEN_FREE")]
            put("Ticket", *row, d.pick("S, M, M, L, XL"), made=bought)
        for i, sponsor in enumerate(d.sample(sponsors[:9], 6 + n // 2)):
            level = ["GOLD", "SILVER", "BRONZE"][i % 3]
            fee = (3 - i % 3) * 400000 + d.randint(0, 9) * 25000
            status = "PAID" if past or i % 2 else "INVOICED"
            put("Sponsorship", sponsor, edition, level, fee, status, f"B{i + 1}")
        for kind in ["VENUE", "CATERING", "AV", "TRAVEL", "MARKETING"] * 2:
            cost = d.randint(900, 14000) * 100
            put("Expense", edition, kind, f"{city} {kind.title()} Co", cost, at(day, -60))
