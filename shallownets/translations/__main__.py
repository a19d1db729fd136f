"""Update or check the catalogues. docs/authoring.md describes them."""

import argparse
import sys

from . import catalogues
from .extract import extract, sources
from .maintain import problems, update


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m shallownets.translations", description=__doc__)
    parser.add_argument("command", choices=("update", "check"))
    parser.add_argument("areas", nargs="*", metavar="AREA", help="every area, unless you name some")
    parser.add_argument("--language", help="every language with a catalogue, unless you name one")
    given, files = parser.parse_args(arguments), sources()
    if unknown := set(given.areas) - set(files):
        parser.error(f"There is no area {min(unknown)}. The areas are: {', '.join(sorted(files))}.")
    found = []
    for area in given.areas or sorted(files):
        english = extract(area, files[area])
        for language in [given.language] if given.language else catalogues.languages()[1:]:
            path = catalogues.path_of(language, area)
            if given.command == "check":
                found += [f"{language}/{each}" for each in problems(language, area, english)]
            elif len(english):
                update(language, area, english)
                print(f"{path}: {len(english)} messages")
            else:
                path.unlink(missing_ok=True)
    if given.command == "check":
        print(*found, f"Problems: {len(found)}", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
