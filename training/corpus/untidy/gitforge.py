"""An invented Go code-hosting app: unix times, counters, and pull requests among the issues."""

import sqlite3

from invent import Dice, nth_person

TODAY = "2026-03-12"
NOW, DAY = 1773273600, 86400
TABLES = """user: name lower_name full_name email login_type type location website language
 description is_active is_admin is_org is_bot prohibit_login last_login_unix num_repos avatar theme
repository: owner_id name lower_name description website default_branch primary_language license
 is_private is_archived is_fork is_mirror is_template fork_id num_stars num_issues
 num_closed_issues num_pulls size_kb status trust_model avatar
issue: repo_id number poster_id assignee_id milestone_id name content is_pull is_closed is_merged
 is_locked is_draft merger_id head_branch base_branch num_comments num_additions num_deletions
 priority ref deadline_unix closed_unix merged_unix original_author
label: name color description
issue_label: issue_id label_id
milestone: repo_id name content is_closed deadline_unix
comment: issue_id poster_id type content
review: issue_id reviewer_id state content is_stale
star: uid repo_id
release: repo_id publisher_id tag_name title is_prerelease num_downloads
team: org_id name description authorize
team_user: team_id uid
ci_run: repo_id trigger_user_id workflow event status duration_sec
action: user_id repo_id op_type content
system_setting: name value"""
UNUSED = """access access_token attachment auth_source badge branch_rule ci_runner ci_secret
 collaboration commit_status deploy_key email_address follow gpg_key hook_task issue_watch lfs_lock
 lfs_object migration mirror notice notification oauth_app package project project_board
 public_key reaction repo_redirect repo_unit session topic two_factor upload watch webhook"""
REPOS = """\
billing-api Go,web-console TypeScript,mobile-app Kotlin,infra Shell,docs-site TypeScript,\
ingest Go,ml-ranker Python,legacy-portal PHP,authd Rust,design-kit TypeScript,etl-jobs Python,\
dotfiles Shell,tinycache Go,snake-game Python,scratchpad Go"""
FIRST = "Aiko Bruno Chidi Dana Emil Fatima Gus Helga Imran Jonas Kira"
LAST = "Sato Ferreira Eze Whitlock Berg Rahman Olsen"
LABELS = "bug,enhancement,documentation,security,good first issue,wontfix,duplicate"
TOPICS = "login, search, CSV export, pagination, dark mode, cache, webhooks, uploads, retries"


def build(db: sqlite3.Connection) -> None:
    d = Dice(75)
    spare = ["name description type", "repo_id user_id status", "owner_id name is_active"]
    specs = TABLES.replace("\n ", " ").splitlines()
    for spec in specs + [f"{name}: {d.choice(spare)}" for name in UNUSED.split()]:
        name, words = spec.split(": ")
        columns = []
        for word in [*words.split(), "created_unix", "updated_unix"]:
            whole = word.startswith(("is_", "num", "prohibit", "priority", "uid", "authorize"))
            whole |= word.endswith(("_id", "_unix", "_kb", "_sec", "type"))
            columns.append(f"{word} INTEGER DEFAULT 0" if whole else f"{word} TEXT DEFAULT ''")
        db.execute(f'CREATE TABLE "{name}" (id INTEGER PRIMARY KEY, {", ".join(columns)})')

    def later(at: int, days: int) -> int:
        return d.randint(at, min(NOW, at + days * DAY))

    def add(table: str, at: int, **row: object) -> int | None:
        row |= {"created_unix": at, "updated_unix": later(at, 40)}
        sql = f'INSERT INTO "{table}" ({", ".join(row)}) VALUES ({", ".join("?" * len(row))})'
        return db.execute(sql, list(row.values())).lastrowid

    old = NOW - 800 * DAY
    for u in range(1, 37):
        first, last = nth_person(FIRST, LAST, u - 1)
        login = f"{first}{last[0]}".lower()
        add(
            "user",
            old + u * DAY if u < 29 else later(NOW - 300 * DAY, 200),
            name=login,
            lower_name=login,
            full_name=f"{first} {last}",
            email=f"{login}@example.dev",
            location=d.pick("Berlin, Lisbon, Lagos, Oslo, "),
            language="en-US",
            is_admin=u in (1, 4, 9),
            is_active=u < 34,
            last_login_unix=later(NOW - 90 * DAY, 90) if u < 34 else 0,
        )
    for org in ["platform", "product"]:
        add("user", old, name=org, lower_name=org, type=1, is_org=1, is_active=1)
    for t, name in enumerate(["Backend", "Frontend", "SRE", "Data"], 1):
        add("team", old, org_id=37 + (t + 1) % 2, name=name, authorize=2)
        for u in d.sample(range(1, 31), 10 - t):
            add("team_user", old, team_id=t, uid=u)
    for name in LABELS.split(","):
        add("label", old, name=name, color=f"#{d.randrange(1 << 24):06x}")
    add("system_setting", old, name="default_branch", value="main")
    for r, line in enumerate(REPOS.split(","), 1):
        name, language = line.split()
        born, fans = old + (30 + r * 9) * DAY, d.sample(range(1, 34), d.randint(0, 30))
        add(
            "repository",
            born,
            owner_id=37 + r % 2 if r < 12 else r - 10,
            name=name,
            lower_name=name,
            default_branch="master" if r % 4 == 0 else "main",
            is_fork=r == 14,
            primary_language=language,
            license=d.pick("MIT, Apache-2.0, "),
            is_private=r % 3 == 1,
            is_archived=r in (8, 14),
            num_stars=len(fans),
            size_kb=d.randint(90, 90000),
            status="ready",
        )
        for u in fans:
            add("star", later(born, 600), uid=u, repo_id=r)
        if r > 13:
            continue
        goals = [
            add(
                "milestone",
                born,
                repo_id=r,
                name=f"v{v}.0",
                is_closed=v == 1,
                deadline_unix=NOW + (v * 150 - 400 + r * 12) * DAY,
            )
            for v in (1, 2)
        ]
        for v in range(d.randint(0, 7) if r > 2 else 6):
            add(
                "release",
                later(born + v * 85 * DAY, 60),
                repo_id=r,
                publisher_id=d.randint(1, 8),
                tag_name=f"v1.{v}.0",
                title=f"Release 1.{v}",
                is_prerelease=d.chance(0.2),
                num_downloads=d.randrange(900),
            )
        for n in range(1, 105 - r * 7):
            at, pull, poster = later(born, 800), d.chance(0.45), d.randint(1, d.randint(8, 28))
            closed = later(at, 45) if d.chance(0.85 if pull else 0.65) else 0
            merged, talk = bool(pull and closed and d.chance(0.8)), int(d.expovariate(0.5))
            verb = d.pick("Fix, Refactor, Add tests for" if pull else "Crash in, Slow, Improve")
            issue = add(
                "issue",
                at,
                repo_id=r,
                number=n,
                poster_id=poster,
                is_pull=pull,
                assignee_id=d.randint(1, 24) * d.chance(0.7),
                milestone_id=d.choice([0, 0, *goals]),
                name=f"{verb} {d.pick(TOPICS)}",
                is_closed=closed > 0,
                closed_unix=closed,
                is_merged=merged,
                merged_unix=closed * merged,
                merger_id=d.randint(1, 7) * merged,
                is_draft=pull and not closed and d.chance(0.3),
                is_locked=d.chance(0.02),
                num_comments=talk,
                num_additions=d.randint(1, 1200) * pull,
                num_deletions=d.randrange(500) * pull,
                head_branch=f"patch-{n}" if pull else "",
            )
            for _ in range(talk):
                add(
                    "comment",
                    later(at, 9),
                    issue_id=issue,
                    poster_id=d.randint(1, 31),
                    content=d.pick("Any update?, Same here, Looking into it, Thanks!"),
                )
            for label in [] if pull else d.sample(range(1, 7), d.randrange(3)):
                add("issue_label", at, issue_id=issue, label_id=label)
            if pull:
                for u in d.sample([u for u in range(1, 13) if u != poster], d.randrange(3)):
                    add(
                        "review",
                        later(at, 3),
                        issue_id=issue,
                        reviewer_id=u,
                        state=d.pick("approved, approved, changes_requested, commented"),
                    )
                for workflow in d.sample(["test", "lint", "deploy"], 2):
                    add(
                        "ci_run",
                        at,
                        repo_id=r,
                        trigger_user_id=poster,
                        workflow=workflow,
                        event=d.pick("push, pull_request"),
                        duration_sec=d.randint(20, 1100),
                        status=d.pick("success, success, success, success, failure, cancelled"),
                    )
            elif d.chance(0.3):
                add("action", at, user_id=poster, repo_id=r, op_type=6, content=f"{n}|")
    mine = "SELECT COUNT(*) FROM issue WHERE repo_id = repository.id AND"
    db.execute(
        f"UPDATE repository SET num_issues = ({mine} NOT is_pull), "
        f"num_pulls = ({mine} is_pull), num_closed_issues = ({mine} NOT is_pull AND is_closed)"
    )
    db.execute(
        "UPDATE user SET num_repos = (SELECT COUNT(*) FROM repository WHERE owner_id = user.id)"
    )
