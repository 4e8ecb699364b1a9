"""Makes the table of calls in docs/hip.md from the headers. To renew it: python -m tests.hip.call_table"""

import re

from tests.support.child import ROOT

PAGE = ROOT / "docs" / "hip.md"
HEADING = "| Area | Calls |\n"
AREA_OR_CALL = re.compile(
    r"^/\* ([A-Z][\w ,]{2,30}) \*/$|^KEEL_CALL\((hip\w+)|^(?:KEEL_INLINE |static inline [\w *]+?[ *])(hip\w+)\(",
    re.MULTILINE,
)


def table() -> str:
    headers = ROOT / "include" / "keel"
    in_cuda = set(re.findall(r"^#define cuda\w+ (hip\w+)", (headers / "cuda" / "names.h").read_text(), re.MULTILINE))
    adapted = re.findall(r"\bcuda([A-Z]\w+)", (ROOT / "include" / "cuda_runtime_api.h").read_text())
    in_cuda |= {f"hip{name}" for name in adapted}
    areas: dict[str, str] = {}
    for path in [headers / "calls.h", *sorted((headers / "host").glob("*.h"))]:
        area = path.stem.capitalize()
        for heading, served, inline in AREA_OR_CALL.findall(path.read_text()):
            area = heading or area
            if not heading:
                areas.setdefault(served or inline, area)

    def row(area: str) -> str:
        names = sorted(name for name in areas if areas[name] == area)
        return f"| {area} | {', '.join(f'`{name}`' + '°' * (name not in in_cuda) for name in names)} |\n"

    return HEADING + "|---|---|\n" + "".join(map(row, dict.fromkeys(areas.values())))


def renewed_page() -> str:
    before, _, rest = PAGE.read_text().partition(HEADING)
    return before + table() + re.sub(r"\A(\|.*\n)*", "", rest)


if __name__ == "__main__":
    PAGE.write_text(renewed_page())
