"""Write seeded random C programs in which many conditions are infeasible, and many only look so.

The usual shape is to store a constant, do something that may or may not change it, and test for another
value. Each function is named for its theme, which stands between ordinary statements. Arithmetic is unsigned,
indices are masked and loops are bounded, so no run has undefined behaviour.

recording.py relies on the layout: one statement or condition on a line, braces around each block, and `!`
only before parentheses.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SUPPORT = Path(__file__).resolve().parent / "random_program"
THEMES_IN_A_PROGRAM = 6
PARAMETERS = (
    "unsigned char a, signed char b, unsigned* p, unsigned* q, struct node* n, struct link* link, "
    "union word* u, Callback* callback"
)
LOCALS = ["unsigned result = 0, x = a, y = 1;", "struct pair pair = {a, 2};", "union word word = {a};"]

LOCAL_PLACES = ["x", "y", "pair.low", "pair.high", "word.whole"]
POINTED_PLACES = ["*p", "*q", "n->value", "n->next->value", "n->pair.low", "link->mark", "u->whole"]
GLOBAL_PLACES = ["global", "external", "hidden", "table[1]", "table[a & 3]"]
NARROW_PLACES = [
    "u->bytes[0]",
    "u->bytes[a & LAST_BYTE]",
    "word.bytes[1]",
    "n->small",
    "((unsigned char*)p)[0]",
]
ADDRESSABLE_PLACES = LOCAL_PLACES + POINTED_PLACES + GLOBAL_PLACES
PLACES = ADDRESSABLE_PLACES + NARROW_PLACES
REGISTERS = ["CONTROL", "DEVICE->status", "DEVICE->data"]

Lines = list[str]


@dataclass
class Program:
    text: str
    functions: list[str]


def block(head: str, body: Lines) -> Lines:
    return [f"{head} {{", *(f"  {line}" for line in body), "}"]


class Writer:
    """The parts that themes are made of."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.declarations: set[str] = set()
        self.names = 0

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def constant(self) -> int:
        return self.random.randrange(7)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def value(self) -> str:
        place, k = self.pick(*PLACES), self.constant()
        return self.pick(f"{k}", f"{k}", "a", place, f"{place} + {k}u", f"{place} & {k}", "primes[a & 3]")

    def clause(self) -> str:
        relation, k = self.pick("==", "!=", "<", ">", "<=", ">="), self.constant()
        return self.pick(
            f"a {relation} {k}",
            f"a {relation} {k}",
            f"b {relation} {k - 3}",
            f"{self.pick(*PLACES)} {relation} {k}",
            f"({self.pick(*PLACES)} & 3) {relation} {k}",
            f"primes[a & 3] {relation} {k}",
            self.pick("p == q", "p != q", "p == &global", "q == &n->value", "n->next == n"),
        )

    def condition(self, core: str) -> str:
        """Join the core with up to two random clauses."""
        for _ in range(self.random.choice([0, 0, 0, 1, 1, 2])):
            if "&&" in core or "||" in core:
                core = self.pick(f"({core})", f"({core})", f"!({core})")
            operands = [core, self.clause()]
            self.random.shuffle(operands)
            core = self.pick(" && ", " || ").join(operands)
        return core

    def test(self, core: str) -> Lines:
        return block(f"if ({self.condition(core)})", [f"result += {self.constant() + 1};"])

    def write(self) -> Lines:
        return [
            self.pick(
                f"{self.pick(*PLACES)} = {self.value()};",
                f"{self.pick(*PLACES)} = {self.value()};",
                f"store(&{self.pick(*ADDRESSABLE_PLACES)}, {self.value()});",
                self.pick("pair = n->pair;", "n->pair = pair;", "word = *u;", "*n = *n->next;"),
            )
        ]

    def stub_call(self) -> Lines:
        target = self.pick(*ADDRESSABLE_PLACES)
        return [self.pick("result += stub_read();", f"stub_write(&{target});", "stub_visit(n);")]

    def store_and_test(self, place: str, between: Lines) -> Lines:
        k = self.constant()
        core = self.pick(f"{place} != {k}", f"{place} == {k}", f"{place} > {k}", f"{place} == {k + 1}")
        return [f"{place} = {k};", *between, *self.test(core)]

    def ordinary(self) -> Lines:
        form = self.random.randrange(6)
        if form == 0:
            return self.test(self.clause())
        if form == 1:
            return block(f"if ({self.clause()})", self.ordinary())
        if form == 2:
            cases = [*(f"case {k}:" for k in sorted(self.random.sample(range(6), 3))), "default:"]
            body = [line for case in cases for line in (case, f"  result += {self.constant()};", "  break;")]
            return block(f"switch ({self.pick(*PLACES)} & {self.pick('1', '3', '5')})", body)
        return self.store_and_test(self.pick(*PLACES), self.stub_call() if form == 3 else self.write())


def aliases(w: Writer) -> Lines:
    place, other = w.random.sample(POINTED_PLACES + GLOBAL_PLACES, 2)
    return w.store_and_test(place, [f"{w.pick('*p', '*q', other)} = {w.value()};"])


def structs(w: Writer) -> Lines:
    copy = w.pick("n->pair = n->next->pair;", "n->next->pair = pair;", "pair = n->pair;", "*n->next = *n;")
    return w.store_and_test(w.pick("n->pair.low", "pair.high", "n->next->value", "n->small", "*p"), [copy])


def unions(w: Writer) -> Lines:
    members = [
        f"{union}{member}" for union in ("u->", "word.") for member in ("whole", "bytes[a & LAST_BYTE]")
    ]
    return w.store_and_test(w.pick(*members), [f"{w.pick(*members, '*p')} = {w.value()};"])


def volatile_scalars(w: Writer) -> Lines:
    place = w.pick("sensor", "ticks", "clock_pair.low", "status_word.whole")
    if w.random.randrange(2):
        return w.store_and_test(place, [])
    return [f"x = {place};", f"y = {w.pick(place, place, 'x')};", *w.test("x != y")]


def volatile_copies(w: Writer) -> Lines:
    kind, source, member = w.random.choice(
        [("struct pair", "clock_pair", "high"), ("union word", "status_word", "whole")]
    )
    first, second, k = w.name("copy"), w.name("copy"), w.constant()
    if w.random.randrange(2):
        return [
            f"{source}.{member} = {k};",
            f"{kind} {first} = {source};",
            *w.test(f"{first}.{member} != {k}"),
        ]
    copies = [f"{kind} {first} = {source};", f"{kind} {second} = {w.pick(source, source, first)};"]
    return copies + w.test(f"{first}.{member} != {second}.{member}")


def stubs(w: Writer) -> Lines:
    if w.random.randrange(2):
        return w.store_and_test(w.pick(*PLACES), w.stub_call())
    kept = w.pick(*LOCAL_PLACES, "hidden")
    return [f"stub_keep(&{kept});", *w.store_and_test(w.pick(kept, kept, "y"), w.stub_call())]


def callbacks(w: Writer) -> Lines:
    place = w.pick("heard", "hidden", "ticket", *LOCAL_PLACES[:2], *POINTED_PLACES[:2])
    between = w.pick("callback();", "result += stub_read();")
    return ["stub_subscribe(listener);", *w.store_and_test(place, [between])]


def loops(w: Writer) -> Lines:
    i, place = w.name("i"), w.pick(*PLACES)
    late = block(f"if ({i} == {w.pick('1', '5', '40', '150')})", [f"{w.pick(place, '*p', 'y')} += 1;"])
    bound = w.pick("a", "a", "3", "200")
    if w.random.randrange(2):
        return w.store_and_test(place, block(f"for (unsigned {i} = 0; {i} < {bound}; {i}++)", late))
    loop = block(f"while ({i} < {bound} && {w.clause()})", [*late, f"{i}++;"])
    return [f"unsigned {i} = 0;", *loop, *w.test(f"{i} {w.pick('>', '==')} {w.pick(bound, '100')}")]


def invariants(w: Writer) -> Lines:
    """A counter that wraps or lags, with checks that hold in every round, or that fail only late."""
    i, size = w.name("i"), w.pick("3", "8", "60")
    counter = w.pick("x", "y", "pair.low", "*p", "n->value", "global", "hidden")
    step = w.random.choice(
        [
            [
                f"{counter} += 1;",
                *block(f"if ({counter} {w.pick('==', '>=', '>')} {size})", [f"{counter} = 0;"]),
            ],
            [f"{counter} = ({counter} + 1) % {size};"],
            block(f"if ({w.clause()})", [f"{counter} += {w.pick('1', '1', '2')};"]),
            [f"{counter} += 2;"],
        ]
    )
    late = block(f"if ({i} == {w.pick('70', '200')})", w.write() if w.random.randrange(2) else w.stub_call())
    check = w.pick(f"{counter} >= {size}", f"{counter} > {size}", f"{counter} > {i}", f"({counter} & 1) != 0")
    body = [*w.test(check), *step, *(late if w.random.randrange(3) == 0 else [])]
    loop = block(f"for (unsigned {i} = 0; {i} < a; {i}++)", body)
    return [
        f"{counter} = 0;",
        *loop,
        *w.test(w.pick(f"{counter} > a", f"{counter} > 2u * a", f"{counter} == {size}")),
    ]


def asserts(w: Writer) -> Lines:
    place, k = w.pick("a", "b", *PLACES), w.constant()
    return [f"assert({place} != {k});", *w.test(f"{place} == {k}")]


def operand_order(w: Writer) -> Lines:
    expression, results = w.random.choice(
        [
            ("digits(take_ticket(), take_ticket())", ["12", "21", "11"]),
            ("digits(ticket, take_ticket())", ["1", "11", "10"]),
            ("ticket + take_ticket()", ["1", "2", "3"]),
            ("take_ticket() * 10 + take_ticket()", ["12", "21", "22"]),
        ]
    )
    return ["ticket = 0;", f"x = {expression};", *w.test(f"x == {w.pick(*results)}")]


def registers(w: Writer) -> Lines:
    register = w.pick(*REGISTERS)
    if w.random.randrange(2):
        return w.store_and_test(register, [])
    return [w.pick(f"{register} = a;", f"{register} |= 1;", f"y = {register};"), *w.test(w.clause())]


def offset_idioms(w: Writer) -> Lines:
    if w.random.randrange(2):
        offset = f"OFFSET_OF(struct node, {w.pick('pair', 'link', 'pair.high')})"
        return [f"x = {offset};", *w.test(w.pick("a > x", "x == 4", "x == 12"))]
    owner = w.name("owner")
    start = f"struct node* {owner} = CONTAINER_OF({w.pick('link', '&n->link')}, struct node, link);"
    return [start, *w.store_and_test(w.pick("n->value", "*p", "y"), [f"{owner}->value = {w.value()};"])]


def weak_symbols(w: Writer) -> Lines:
    if w.random.randrange(3) == 0:
        return w.test(f"{w.pick('weak_answer()', 'weak_setting')} != 0")
    return w.store_and_test(w.pick(*GLOBAL_PLACES, "y"), [w.pick("weak_hook();", "weak_alias();")])


def library_names(w: Writer) -> Lines:
    declaration, call = w.random.choice(
        [
            ("void log(const char* text);", 'log("step");'),
            ("unsigned round(unsigned value);", "x = round(a);"),
            ("unsigned index(unsigned value);", "x = index(a);"),
            ("unsigned div(unsigned value, unsigned by);", "x = div(a, 2);"),
            ("unsigned abort(unsigned transfer);", "x = abort(a);"),
        ]
    )
    w.declarations.add(declaration)
    return w.store_and_test(w.pick(*GLOBAL_PLACES, "y"), [call]) + w.test(f"x == {w.constant()}")


def other_threads(w: Writer) -> Lines:
    lock, unlock = "pthread_mutex_lock(&mutex);", "pthread_mutex_unlock(&mutex);"
    form = w.random.randrange(3)
    if form == 0:
        return [
            lock,
            *w.store_and_test("guarded", w.random.choice([[unlock, lock], [unlock, lock], []])),
            unlock,
        ]
    if form == 1:
        return w.store_and_test("polled", ['__asm__ volatile("" ::: "memory");'])
    is_ours, k = "__atomic_load_n(&is_lent, __ATOMIC_ACQUIRE) == 0", w.constant()
    lend = [f"lent = {k};", "__atomic_store_n(&is_lent, 1, __ATOMIC_RELEASE);"]
    return block(f"if ({is_ours})", lend + block(f"if ({is_ours})", w.test(f"lent != {k}")))


def rounding_modes(w: Writer) -> Lines:
    mode = w.pick("FE_UPWARD", "FE_UPWARD", "FE_DOWNWARD")
    # Each is 0 when rounded to nearest.
    value = w.pick("16777216.0f + (a & 1) - 16777216.0f", "__builtin_nearbyint((a & 1) * 0.25)")
    return [f"fesetround({mode});", f"x = {value};", "fesetround(FE_TONEAREST);", *w.test("x > 0")]


def target_machine(w: Writer) -> Lines:
    """What each test asks depends on the sizes of types, the byte order or the sign of `char`."""
    k, fields = w.constant() + 1, w.name("fields")
    statements, core = w.random.choice(
        [
            ([f"word.whole = {k};"], f"word.bytes[{w.pick('0', 'LAST_BYTE')}] == {k}"),
            (["word.whole = a;"], f"((unsigned char*)&word)[{w.pick('0', 'LAST_BYTE')}] > {k}"),
            ([f"union fields {fields};", f"{fields}.whole = a & 7;"], f"{fields}.bits.low == {k}"),
            (["x = a * 512u;"], w.pick("x < a", "x / 512u == a")),
            (["x = a * 0x1000000ul * 256 / 0x10000 / 0x10000;"], "x == 1"),
            (["x = (char)a;"], "x > 255"),
            (["x = (a & 7) + sizeof(void*);"], w.pick("x == 2", "x == 10", "x == 14")),
            (["x = (a & 1) + sizeof(struct node);"], w.pick("x < 16", "x < 28", "x < 40")),
            (["y = 0;", f"*(unsigned*)((uintptr_t)&y + (a & 0)) = {k};"], f"y == {k}"),
            (["x = (uintptr_t)&table[a & 3] - (uintptr_t)table;"], w.pick("x == 2", "x == 12")),
        ]
    )
    return [*statements, *w.test(core)]


THEMES: list[Callable[[Writer], Lines]] = [
    aliases,
    volatile_copies,
    stubs,
    registers,
    loops,
    invariants,
    weak_symbols,
    structs,
    operand_order,
    callbacks,
    library_names,
    volatile_scalars,
    offset_idioms,
    unions,
    asserts,
    other_threads,
    rounding_modes,
    target_machine,
]
# These need more than the C library of a microcontroller has.
HOSTED_THEMES = [library_names, other_threads, rounding_modes]


def random_program(seed: int, is_hosted: bool) -> Program:
    """Consecutive seeds take the themes in turn, so any three hold them all."""
    writer = Writer(seed)
    usable = [theme for theme in THEMES if is_hosted or theme not in HOSTED_THEMES]
    themes = [usable[(seed * THEMES_IN_A_PROGRAM + i) % len(usable)] for i in range(THEMES_IN_A_PROGRAM)]
    functions: Lines = []
    for theme in themes:
        parts = [theme(writer), theme(writer), writer.ordinary(), writer.ordinary()]
        writer.random.shuffle(parts)
        body = [*LOCALS, *(line for part in parts for line in part), "return result;"]
        functions += ["", *block(f"unsigned {theme.__name__}({PARAMETERS})", body)]
    lines = [(SUPPORT / "prelude.c").read_text(), *sorted(writer.declarations), *functions, ""]
    return Program("\n".join(lines), [theme.__name__ for theme in themes])
