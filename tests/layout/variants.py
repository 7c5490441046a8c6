"""Makes further labelled examples out of the given ones.

Real files seldom tempt a reader to skip rows, so most of these do: the model must see where each
kind of preamble ends and a table that only looks like one begins.
"""

import codecs
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from examples import Example, Rows, to_lines, to_rows

LENGTHS = [2, 4, 8, 20, 70, 70]
STAND_INS = ["unknown", "pending", "n.d.", "see note", "absent"]
UNITS = ["", "", "mm", "%", "°C", "(kg)", "[s]", "m/s", "EUR", "persons", "V", "Raw"]
NOTES: Rows = [[], ["Source: own count"], ["Note: figures are rounded, and may not add up"]]


def pad(rows: Rows, width: int) -> Rows:
    return [row + [""] * (width - len(row)) for row in rows]


def trim(rows: Rows) -> Rows:
    return [
        row[: max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)] for row in rows
    ]


def count_values(row: list[str]) -> int:
    return sum(bool(re.match(r"\s*-?\d", cell)) for cell in row)


def split(example: Example) -> tuple[Rows, Rows]:
    """The rows above the table, and its first ones."""
    start, delimiter = example.starts[0], example.delimiter or "\1"
    return to_rows(example.lines[:start], delimiter), to_rows(example.lines[start:][:90], delimiter)


def is_plain_table(rows: Rows) -> bool:
    """Whether it has one full row of names, and like rows at once below it."""
    if len(rows) < 7 or len({len(row) for row in rows[:7]}) > 1 or not all(map(str.strip, rows[0])):
        return False
    shapes = [(len(trim([row])[0]), count_values(row)) for row in rows[:7]]
    return (
        shapes[0][1] * 2 <= len(rows[0])
        and all(
            filled * 2 > len(rows[0]) and values * 3 >= shapes[6][1] * 2
            for filled, values in shapes[1:]
        )
        and not any(row[0].startswith("#") for row in rows[:7])
    )


def is_portable_preamble(rows: Rows) -> bool:
    """Whether it has nothing that would be a tier of another table's header, or a table."""
    return (
        0 < len(rows) < 60
        and all(len(row) <= 3 for row in rows)
        and not any(len(row) > 1 and not row[0].strip() for row in rows[-3:])
    )


def resave(example: Example) -> Iterator[Example]:
    """The same file cut short, without its preamble, and with and without padding."""
    start = example.starts[0]
    yield replace(example, lines=example.lines[: max(example.starts) + 4 + len(example.lines) % 6])
    yield replace(
        example,
        lines=example.lines[start:],
        starts=[line - start for line in example.starts if line >= start],
    )
    if example.delimiter and len(example.starts) == 1:
        above, table = split(example)
        width = max(map(len, above + table))
        for top, rest in (pad(above, width), pad(table, width)), (trim(above), trim(table)):
            lines = to_lines(top, example.delimiter)
            yield replace(
                example, lines=lines + to_lines(rest, example.delimiter), starts=[len(lines)]
            )


class Mixer:
    """Each public method gives the rows above a new table, and the rows from its start on."""

    def __init__(self, examples: list[Example], seed: int) -> None:
        self.random = random.Random(seed)
        parts = [split(each) for each in examples if each.has_header and len(each.starts) == 1]
        self.tables = [table for _, table in parts if is_plain_table(table)]
        self.preambles = [
            trim(above)
            for above, table in parts
            if len(table[0]) > 1 and is_portable_preamble(trim(above))
        ]
        self.titles = [
            rows for rows in self.preambles if len(rows) < 6 and max(map(len, rows)) == 1
        ]

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def table(self, narrowest: int = 2, widest: int = 99, lengths: list[int] = LENGTHS) -> Rows:
        while True:
            rows = self.random.choice(self.tables)
            full = len(rows[0])
            width = max(narrowest, min(widest, full, self.random.choice([2, 2, 3, 4, full, full])))
            if width > full:
                continue
            columns = sorted(self.random.sample(range(full), width))
            rows = pad(rows[: 1 + self.random.choice(lengths)], full)
            table = [[row[column] for column in columns] for row in rows]
            if all(any(cell.strip() for cell in row) for row in table[:3]):
                return table

    def _maybe_titles(self) -> Rows:
        return self.random.choice(self.titles) if self._chance(0.25) else []

    def _words(self) -> list[str]:
        while True:
            cells = {cell for row in self.random.choice(self.tables) for cell in row}
            words = sorted(cell for cell in cells if re.fullmatch(r"[^\W\d][^\d\n:=]{1,30}", cell))
            if len(words) > 15:
                return words

    def plain(self) -> tuple[Rows, Rows]:
        return self._maybe_titles(), self.table()

    def _name_by_period(self, header: list[str]) -> list[str]:
        period = self.random.choice(["{}", "{}", "{}-12-31", "{}Q1", "31/12/{} 10:00", "{}/00"])
        return [header[0], *(period.format(2001 + i) for i in range(1, len(header)))]

    def blank_corner(self) -> tuple[Rows, Rows]:
        header, *rows = self.table()
        has_periods = self._chance(0.3) and count_values(rows[0][1:]) == len(header) - 1
        header = self._name_by_period(header) if has_periods else ["", *header[1:]]
        return self.random.choice(self.titles) * self._chance(0.6), [header, *rows]

    def bare(self) -> tuple[Rows, Rows]:
        return [], self.table()[1:]

    def under_preamble(self) -> tuple[Rows, Rows]:
        above = self.random.choice(self.preambles)
        return above, self.table(lengths=[n for n in LENGTHS if n >= len(above)])

    def bare_under_preamble(self) -> tuple[Rows, Rows]:
        while True:
            above = self.random.choice(self.titles if self._chance(0.3) else self.preambles)
            rows = self.table(lengths=[20, 70])[1:]
            is_no_list = len(above) > 1 or count_values(rows[0]) > 4
            if is_no_list and count_values(rows[0]) * 2 > len(rows[0]):
                return above, rows

    def under_comments(self) -> tuple[Rows, Rows]:
        """A comment's commas are no delimiters, even if they fit the table."""
        mark, above = self.random.choice(["# ", "# ", "## ", "// ", "% "]), []
        for _ in range(self.random.choice([1, 1, 2, 3])):
            words = " ".join(self.random.sample(self._words(), 8)).lower().split()
            cut = self.random.randint(4, 7)
            clause = [" " + " ".join(words[cut:][:5])] * self._chance(0.3)
            above.append([mark + " ".join(words[:cut]).capitalize(), *clause])
        rows = self.table(1, 1) if self._chance(0.25) else self.table()
        return above, rows[self._chance(0.6) :]

    def sparse(self) -> tuple[Rows, Rows]:
        header, *rows = self.table()
        rows = [[cell if self._chance(0.65) else "" for cell in row] for row in rows]
        rows = [header] * self._chance(0.7) + (trim(rows) if self._chance(0.6) else rows)
        return [], rows

    def short_header(self) -> tuple[Rows, Rows]:
        header, *rows = self.table()
        header = header[: self.random.randrange((len(header) + 1) // 2, len(header))]
        if len(header) == 1:
            header = [" ".join(header[0].split()[:2])]
        return [*self.random.choice(self.titles), []] * self._chance(0.4), [header, *rows]

    def marked_header(self) -> tuple[Rows, Rows]:
        """It looks like a comment, or has a note's colon."""
        header, *rows = self.table()
        header[0] = self.random.choice(["# {}", "# {}", "#{}", "% {}", "// {}", "{}:"]).format(
            header[0]
        )
        space = " " * self._chance(0.3)
        return self._maybe_titles(), [
            row[:1] + [space + cell for cell in row[1:]] for row in [header, *rows]
        ]

    def words_among_values(self) -> tuple[Rows, Rows]:
        rows = self.table()
        word = self.random.choice(STAND_INS + self._words()[:3])
        for row in rows[1:5]:
            share = self.random.choice([0, 0.3, 1])
            row[1:] = [word if self._chance(share) else cell for cell in row[1:]]
        if len(rows[0]) > 2 and self._chance(0.3):
            rows[0] = self._name_by_period(rows[0])
        return self._maybe_titles(), rows[:1] + [[]] * self._chance(0.3) + rows[1:]

    def subheadings(self) -> tuple[Rows, Rows]:
        rows = self.table()
        for _ in range(self.random.randint(1, 3)):
            at, name = self.random.randint(1, min(len(rows), 6)), self.random.choice(self._words())
            rows[at:at] = self.random.choice(
                [[[]], [[], [name]], [[name]], [[], [f"# {name}"], []]]
            )
        return self._maybe_titles(), rows

    def two_tables(self) -> tuple[Rows, Rows]:
        first = (
            self.table(2, 4, [1]) if self._chance(0.15) else self.table(lengths=[2, 2, 3, 4, 7, 30])
        )
        if len(first) > 3 and self._chance(0.1):
            first = first[1:]
        if len(first[0]) == 2 and self._chance(0.4):
            word = self.random.choice(STAND_INS)
            first[1:] = [[name, word if self._chance(0.3) else value] for name, value in first[1:]]
        above = self._maybe_titles()
        if len(first) > 2 and self._chance(0.25):
            above = [*self.random.choice(self.preambles)[:4], []]
        between = self.random.choice([[[]], [[]], [[], *self.random.choice(self.titles)]])
        return above, first + between + self.table()

    def under_particulars(self) -> tuple[Rows, Rows]:
        """Many names over one row describe the station or the run."""
        above = self.random.choice(self.preambles) if self._chance(0.5) else []
        if self._chance(0.5):
            return [*above, *self.table(6, 99, [1]), []], self.table(lengths=[20, 70])
        above, has_names = above[:2], self._chance(0.4)
        for _ in range(self.random.randint(2, 5)):
            above += [[f"#{self.random.choice(self._words())}"]] * has_names
            above += [*self.table(2, 5, [1]), []]
        return above, self._log()

    def _log(self) -> Rows:
        while count_values((rows := self.table(lengths=[20, 70]))[1]) * 3 < len(rows[0]) * 2:
            pass
        return rows

    def under_settings_of_channels(self) -> tuple[Rows, Rows]:
        """Each has a label, and a value for every further column."""
        rows, above = self._log(), self._maybe_titles()[:]
        for label in self.random.sample(self._words(), self.random.randint(3, 9)):
            values = self._words() if self._chance(0.5) else ["0", "1", "8", "2.5"]
            above.append([f"{label}:", *self.random.choices(values[:3], k=len(rows[0]) - 1)])
            above += [[]] * self._chance(0.25)
        return [*above, []], rows[self._chance(0.5) :]

    def under_remarks(self) -> tuple[Rows, Rows]:
        """Two phrases name no columns, even over their units."""
        rows = [row[:2] for row in self._log()]
        remarks = [" ".join(self.random.sample(self._words(), count)) for count in (3, 2)]
        units = self.random.sample(UNITS[2:], 2)
        return [remarks], [units if self._chance(0.6) else rows[0], *rows[1:]]

    def commented_groups(self) -> tuple[Rows, Rows]:
        """Rows of several widths, in groups that a comment opens."""
        rows, words = [], self._words()
        for name in self.random.sample(words, 6):
            rows += [[], [f"# {name}"], []][self._chance(0.3) : 2 + self._chance(0.5)]
            rows += [[name, *row] for row in self.table(1, 4, [2, 4, 20])[1:]]
        start = next(i for i, row in enumerate(rows) if len(row) > 1)
        return self.under_comments()[0] + rows[:start], rows[start:]

    def tiers(self) -> tuple[Rows, Rows]:
        """Groups of columns above their names, and perhaps units below."""
        while count_values((rows := self.table(4))[1]) * 2 <= len(rows[0]):
            pass
        tiers, width = [], len(rows[0])
        for _ in range(self.random.choice([0, 1, 1, 1, 2, 3])):
            tier, repeats = [""] * self.random.randint(0, 2), self._chance(0.5)
            for name in self.random.sample(self._words(), 15):
                tier += [name] + [name * repeats] * self.random.randint(1, width // 2)
            tiers.append(tier[:width])
        if tiers and width > 7 and self._chance(0.4):
            rows[0][2:] = (rows[0][2 : self.random.randint(4, 6)] * width)[: width - 2]
        if not tiers or self._chance(0.3):
            rows.insert(1, [self.random.choice(UNITS) for _ in range(width)])
        return self._maybe_titles() + tiers, rows

    def one_column(self) -> tuple[Rows, Rows]:
        rows = self.table(1, 1)[self._chance(0.3) :]
        if self._chance(0.2):
            rows = rows[:1] + [[] if self._chance(0.15) else row for row in rows[1:]]
        return [], rows

    def titled_column(self) -> tuple[Rows, Rows]:
        while True:
            titles = self.random.choice(self.titles)
            if titles[0] and len(titles[0][0].split()) > 3:
                return [*titles, []], self.table(1, 1, [8, 20, 70])

    def unquoted_column(self) -> tuple[Rows, Rows]:
        """Its items have the delimiter in them, as names, lists and decimal commas do."""
        header, *rows = self.table(2, 4)
        space = self.random.choice(["", " ", " "])
        ragged = self._chance(0.6)
        rows = [row[: self.random.randint(1, len(row))] if ragged else row for row in rows]
        if self._chance(0.25):
            space, rows = "", [[str(self.random.randrange(n)) for n in (500, 100)] for _ in rows]
        rows = [row[:1] + [space + cell for cell in row[1:]] for row in rows]
        return [], [header[:1]] + [[]] * (len(rows[0]) < 3 and self._chance(0.2)) + rows

    def baskets(self) -> tuple[Rows, Rows]:
        words, widest = self._words(), self.random.choice([3, 4, 8, 14])
        rows = [
            self.random.sample(words, min(widest, 1 + int(self.random.expovariate(2.5 / widest))))
            for _ in range(self.random.choice(LENGTHS[2:]))
        ]
        if self._chance(0.2):
            rows = [[str(self.random.randrange(9000)), *row] for row in rows]
        return [], rows[:1] + [[] if self._chance(0.03) else row for row in rows[1:]]

    def jumble(self) -> tuple[Rows, Rows]:
        """A header over rows of any width, with any cell in any column."""
        header, *rows = self.table(1, 7, [4, 8, 20])
        odd, strays = self.random.uniform(0, 0.3), ["a: b", "#3", "-", "", "", *self._words()[:3]]
        rows = [
            (row * 8)[: self.random.randint(0, 8)] if self._chance(odd) else row for row in rows
        ]
        return [], [header] + [
            [self.random.choice(strays) if self._chance(odd * 1.5) else cell for cell in row]
            for row in rows
        ]


RECIPES: dict[Callable[[Mixer], tuple[Rows, Rows]], float] = {
    Mixer.plain: 2,
    Mixer.blank_corner: 2,
    Mixer.bare: 2,
    Mixer.under_preamble: 4,
    Mixer.bare_under_preamble: 1,
    Mixer.under_comments: 1,
    Mixer.sparse: 2,
    Mixer.short_header: 2,
    Mixer.marked_header: 1,
    Mixer.words_among_values: 2,
    Mixer.subheadings: 1,
    Mixer.two_tables: 4,
    Mixer.under_particulars: 2,
    Mixer.under_settings_of_channels: 0.5,
    Mixer.under_remarks: 0.5,
    Mixer.commented_groups: 0.5,
    Mixer.tiers: 2,
    Mixer.one_column: 1,
    Mixer.titled_column: 1,
    Mixer.unquoted_column: 1,
    Mixer.baskets: 2,
    Mixer.jumble: 2,
}


def scramble(line: str) -> str:
    """Makes its words unknown, as another language's are. Letters in values stay."""
    return re.sub(r"(?<![\w-])[A-Za-z_]{4,}", lambda word: codecs.encode(word[0], "rot13"), line)


def disturb(examples: list[Example], count: int, seed: int) -> Iterator[Example]:
    """Examples with a preamble, in which lines are dropped or added and columns dropped."""
    mixer = Mixer(examples, seed)
    choice = mixer.random
    examples = [each for each in examples if each.starts[0] and len(each.starts) == 1]
    for example in choice.choices(examples, k=count):
        if not example.delimiter:
            continue
        above, table = split(example)
        if len(above) > 3 and choice.random() < 0.5:
            above = above[:1] + [row for row in above[1:-1] if choice.random() < 0.7] + above[-1:]
        while len(above) > 3 and choice.random() < 0.35:
            above = choice.choice(mixer.preambles) * choice.choice([1, 1, 4]) + above
        if len(table[0]) > 5 and choice.random() < 0.4:
            width = choice.randrange(5, len(table[0]))
            above, table = [row[:width] for row in above], [row[:width] for row in table]
        elif example.has_header and not any(above[-1]) and choice.random() < 0.5:
            table = mixer.table(min(3, len(table[0])), lengths=[20, 70])
        top = to_lines(above, example.delimiter)
        lines = top + to_lines(table, example.delimiter)
        if choice.random() < 0.4:
            lines = list(map(scramble, lines))
        yield replace(example, lines=lines, starts=[len(top)])


def mix(examples: list[Example], count: int, seed: int) -> Iterator[Example]:
    mixer = Mixer(examples, seed)
    choice = mixer.random
    for recipe in choice.choices(list(RECIPES), list(RECIPES.values()), k=count):
        above, rows = recipe(mixer)
        if not any(cell.strip() for cell in rows[0]):
            continue
        rows = rows + NOTES * (choice.random() < 0.1)
        if recipe is not Mixer.unquoted_column and choice.random() < 0.4:
            width = max(map(len, above + rows))
            above, rows = pad(above, width), pad(rows, width)
        delimiter = choice.choice(",,;\t")
        top = to_lines(above, delimiter)
        lines = top + to_lines(rows, delimiter)
        if choice.random() < 0.25:
            lines = list(map(scramble, lines))
        yield Example(recipe.__name__, lines, delimiter, [len(top)])
