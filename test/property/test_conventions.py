"""A name that follows a row of Conventions.def loses no finding and makes no fix safe."""

import random
import re
from pathlib import Path

from projects import ProjectTest

TEMPLATE = Path(__file__).with_name("neutral-projects.txt").read_text()
CONVENTIONS = Path(__file__).parents[2] / "checks/conventions/Conventions.def"
NEUTRAL = "plain"
SEED = 1


def rows():
    """The groups of words of each row that has any, by the row's name."""
    found = re.findall(r'^CONVENTION\((\w+),((?:\s*"[^"]*")+)', CONVENTIONS.read_text(), re.M)
    spelled = {name: "".join(re.findall(r'"([^"]*)"', words)) for name, words in found}
    return {name: [group.split() for group in words.split("+")]
            for name, words in spelled.items() if words}


def projects(name):
    """The files of the template's projects, each a repository below the directory `name`."""
    text = TEMPLATE.replace("@NAME@", name.upper()).replace("@name@", name)
    _, *parts = re.split(r"^#--- (.*)\n", text, flags=re.M)
    files = {f"{name}/{path}": body.encode() for path, body in zip(parts[::2], parts[1::2])}
    files.update({"/".join(path.split("/")[:2]) + "/.git/HEAD": b"" for path in files})
    return files


class ConventionsTest(ProjectTest):
    maxDiff = None

    def outcome(self, name):
        """The places with a finding that the verdict counts, and those with a safe fix."""
        root = self.write(projects(name)) / name
        found, safe = set(), set()
        for finding in self.scan(root, *sorted(each.name for each in root.iterdir()))["findings"]:
            path = Path(finding["file"])
            place = (path.parts[0], path.suffix, finding["line"], finding["check"])
            # A warning about a package may become a note, which then says why.
            if finding["severity"] != "note" or "going by" in str(finding):
                found.add(place)
            if (finding.get("fix") or {}).get("safety") == "safe":
                safe.add(place)
        return found, safe

    def test_names_of_each_row(self):
        found, safe = self.outcome(NEUTRAL)
        self.assertEqual({place[0] for place in found},
                         {path.split("/")[1] for path in projects(NEUTRAL)})
        self.assertTrue(safe)
        rng = random.Random(SEED)
        self.assertEqual(len(rows()["ToolkitVersion"]), 2)
        for row, groups in rows().items():
            name = "_".join(rng.choice(group) for group in groups)
            with self.subTest(row=row, name=name):
                named_found, named_safe = self.outcome(name)
                self.assertEqual(found - named_found, set(), "lost")
                self.assertEqual(named_safe - safe, set(), "made safe")
