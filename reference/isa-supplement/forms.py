"""The forms that ../isa lacks: tensor-core and video instructions, and a few corners of the others."""
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random

BITS = {"b1": 1, "s4": 4, "u4": 4, "s8": 8, "u8": 8, "e4m3": 8, "e5m2": 8, "f16": 16, "bf16": 16, "f64": 64}


@dataclass(frozen=True)
class Form:
    """Statements that read %i0, %i1... or [%in], and write %o0, %o1... or [%out]."""

    family: str
    body: str
    inputs: tuple[str, ...]  # what each 32-bit input word holds
    outputs: int  # words a lane
    threads: int = 32


def words(rows: int, columns: int, type_: str) -> int:
    return rows * columns * BITS.get(type_, 32) // 1024


def vector(name: str, start: int, count: int, type_: str = "") -> str:
    if type_ == "f64":  # two words make one of the registers that `paired` declares
        name, start, count = name + "d", start // 2, count // 2
    return "{" + ", ".join(f"%{name}{start + i}" for i in range(count)) + "}"


def paired(statement: str, inputs: int, outputs: int) -> str:
    """Declares and fills the 64-bit registers that a statement uses."""
    packs = [f"mov.b64 %id{i}, {{%i{2 * i}, %i{2 * i + 1}}};" for i in range(inputs // 2) if "%id" in statement]
    splits = [f"mov.b64 {{%o{2 * i}, %o{2 * i + 1}}}, %od{i};" for i in range(outputs // 2) if "%od" in statement]
    return " ".join([".reg .b64 %id<16>, %od<8>;", *packs, statement, *splits]) if packs or splits else statement


def multiply(opcode: str, types: tuple[str, ...], counts: tuple[int, ...]) -> Form:
    """A multiply-accumulate; types and counts are in the order d, a, b, c."""
    (d, a, b, c), (nd, na, nb, nc) = types, counts
    operands = [vector("o", 0, nd, d), vector("i", 0, na, a), vector("i", na, nb, b), vector("i", na + nb, nc, c)]
    body = paired(f"{opcode} {', '.join(operands)};", na + nb + nc, nd)
    return Form("tensor", body, (a,) * na + (b,) * nb + (c,) * nc, nd)


def mma() -> Iterator[Form]:
    table = [
        ("16,8,8 16,8,16", "f16.f16.f16.f16 f32.f16.f16.f32 f32.bf16.bf16.f32", [""]),
        ("16,8,4 16,8,8", "f32.tf32.tf32.f32", [""]),
        ("16,8,16 16,8,32", "f32.e4m3.e4m3.f32 f32.e5m2.e4m3.f32 f32.e5m2.e5m2.f32 f16.e4m3.e5m2.f16", [""]),
        ("8,8,4 16,8,4 16,8,8 16,8,16", "f64.f64.f64.f64", ["", ".rm"]),
        ("8,8,16 16,8,16 16,8,32", "s32.s8.u8.s32 s32.s8.s8.s32", ["", ".satfinite"]),
        ("8,8,32 16,8,32 16,8,64", "s32.u4.s4.s32", ["", ".satfinite"]),
        ("8,8,128 16,8,128 16,8,256", "s32.b1.b1.s32", [".and.popc", ".xor.popc"]),
    ]
    for shapes, signatures, suffixes in table:
        for shape, signature, suffix in product(shapes.split(), signatures.split(), suffixes):
            (m, n, k), (d, a, b, c) = map(int, shape.split(",")), signature.split(".")
            counts = words(m, n, d), words(m, k, a), words(k, n, b), words(m, n, c)
            yield multiply(f"mma.sync.aligned.m{m}n{n}k{k}.row.col.{signature}{suffix}", (d, a, b, c), counts)
    for first, second, (d, c) in product(["row", "col"], ["row", "col"], [("f16", "f16"), ("f32", "f16"), ("f32", "f32")]):
        opcode = f"mma.sync.aligned.m8n8k4.{first}.{second}.{d}.f16.f16.{c}"
        yield multiply(opcode, (d, "f16", "f16", c), (words(16, 16, d), 2, 2, words(16, 16, c)))


def wmma() -> Iterator[Form]:
    square = "16,16,16 32,8,16 8,32,16"
    table = [(square, "f16", "f16 f32"), (square, "bf16", "f32"), (square, "s8", "s32"), ("16,16,8", "tf32", "f32")]
    table += [("8,8,4", "f64", "f64"), ("8,8,32", "u4", "s32"), ("8,8,128", "b1", "s32")]
    for shapes, t, sums in table:
        for shape, s in product(shapes.split(), sums.split()):
            m, n, k = map(int, shape.split(","))
            name, nc = f"m{m}n{n}k{k}", words(m, n, s)
            na, nb = (8, 8) if t == "f16" else (words(m, k, t), words(k, n, t))
            for layout in "row", "col":
                for part, type_, count in ("a", t, na), ("b", t, nb), ("c", s, nc):
                    load = f"wmma.load.{part}.sync.aligned.{layout}.{name}.global.{type_} {vector('o', 0, count, type_)}, [%in];"
                    yield Form("tensor", paired(load, 0, count), (f"index{BITS.get(type_, 32)}",) * 8, count)
                store = f"wmma.store.d.sync.aligned.{layout}.{name}.global.{s} [%out], {vector('i', 0, nc, s)};"
                yield Form("tensor", paired(store, nc, 0), (f"index{BITS.get(s, 32)}",) * nc, nc)
            for layouts, c in product(["row.col", "col.row"], sums.split()):
                types = f"{s}.{c}" if t == "f16" else f"{s}.{t}.{t}.{c}"
                opcode = f"wmma.mma{'.xor.popc' * (t == 'b1')}.sync.aligned.{layouts}.{name}.{types}"
                yield multiply(opcode, (s, t, t, c), (nc, na, nb, words(m, n, c)))


def metadata(type_: str, ordered: bool = True) -> str:
    return "pairs" if type_ == "tf32" else "ordered" if ordered else "unordered"


def sparse_mma() -> Iterator[Form]:
    """Each signature with the k and the number of selectors of its shapes. Selectors and spellings take turns."""
    table = [
        ("f16.f16.f16.f16 f32.f16.f16.f32 f32.bf16.bf16.f32", {16: 4, 32: 2}, [""]),
        ("f32.tf32.tf32.f32", {8: 4, 16: 2}, [""]),
        ("f32.e4m3.e4m3.f32 f32.e5m2.e4m3.f32 f32.e4m3.e5m2.f32", {64: 1}, [""]),
        ("s32.s8.u8.s32 s32.u8.s8.s32", {32: 2, 64: 1}, ["", ".satfinite"]),
        ("s32.u4.s4.s32 s32.s4.u4.s32", {64: 2, 128: 1}, ["", ".satfinite"]),
    ]
    for signatures, shapes, suffixes in table:
        for signature, k, (turn, ordered) in product(signatures.split(), shapes, enumerate([False, True])):
            d, a, b, c = signature.split(".")
            selector = (turn + 2 * signatures.split().index(signature)) % shapes[k]
            opcode = f"mma.sp{'::ordered_metadata' * ordered}.sync.aligned.m16n8k{k}.row.col{suffixes[turn % len(suffixes)]}.{signature}"
            dense = multiply(opcode, (d, a, b, c), (words(16, 8, d), words(16, k // 2, a), words(k, 8, b), words(16, 8, c)))
            body = f"{dense.body[:-1]}, %i{len(dense.inputs)}, {selector};"
            yield Form("sparse", body, (*dense.inputs, metadata(a, ordered)), dense.outputs)


def wgmma() -> Iterator[Form]:
    """The rounding of each type. A is in registers, and B is the start of a register that every thread has stored."""
    dense = "f32.f16.f16 f16.f16.f16 f32.bf16.bf16 f32.tf32.tf32 f32.e4m3.e4m3 f32.e5m2.e4m3 f32.e5m2.e5m2 f16.e4m3.e5m2"
    sparse = "f32.f16.f16 f32.tf32.tf32 f32.e4m3.e5m2 f16.e4m3.e4m3"
    for is_sparse, signature in [(False, s) for s in dense.split()] + [(True, s) for s in sparse.split()]:
        d, a, b = signature.split(".")
        k, count = (1 + is_sparse) * 256 // BITS.get(a, 32), words(16, 8, d)
        statements = [
            ".shared .align 128 .b8 tile[512]; .reg .b32 %at; .reg .b64 %tile; mov.u32 %at, tile; cvt.u64.u32 %tile, %at",
            "mad.lo.u32 %at, %lane, 4, %at; st.shared.b32 [%at], %i4; fence.proxy.async; bar.sync 0",
            "and.b64 %tile, %tile, 0x3ffff; shr.u64 %tile, %tile, 4; or.b64 %tile, %tile, 0x2000080000",
            *(f"mov.b32 %o{i}, %i{5 + i}" for i in range(count)),
            "wgmma.fence.sync.aligned",
            f"wgmma.mma_async{'.sp' * is_sparse}.sync.aligned.m64n8k{k}.{signature} {vector('o', 0, count)}, {vector('i', 0, 4)}, %tile"
            + f", %i{5 + count}, 0" * is_sparse + ", 1, 1, 1" + ", 0" * (BITS.get(a) == 16),
            "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;",
        ]
        inputs = (a,) * 4 + (b,) + (d,) * count + (metadata(a),) * is_sparse
        yield Form("warpgroup", "; ".join(statements), inputs, count, threads=128)


def video(samples: int) -> Iterator[Form]:
    """A random sample of each instruction's modifiers and selectors, whose combinations run to millions."""
    rng = Random(0)

    def one(choices: str) -> str:
        return rng.choice(choices.split("|"))

    def types(count: int) -> str:
        return "".join(one(".u32|.s32") for _ in range(count))

    def form(text: str) -> Form:
        return Form("video", text + ";", ("edges",) * 3, 1)

    part, compare = "|||.b0|.b1|.b2|.b3|.h0|.h1", ".eq|.ne|.lt|.le|.gt|.ge"
    for _ in range(samples):
        for op in "vadd vsub vabsdiff vmin vmax vshl vshr vset".split():
            head = types(2) + one(compare) if op == "vset" else types(3) + one("|.sat")
            if op in ("vshl", "vshr"):
                head = types(2) + ".u32" + one("|.sat") + one(".clamp|.wrap")
            sources = f"%i0{one(part)}, %i1{one(part)}"
            tails = [f" %o0, {sources}", f"{one('.add|.min|.max')} %o0, {sources}, %i2", f" %o0{one(part[3:])}, {sources}, %i2"]
            yield form(op + head + rng.choice(tails))
        for po in "", "", ".po":
            a, b, c = ("", "", "") if po else rng.choice([("", "", ""), ("-", "", ""), ("", "-", ""), ("-", "-", ""), ("", "", "-")])
            yield form(f"vmad{types(3)}{po}{one('|.sat')}{one('|.shr7|.shr15')} %o0, {a}%i0{one(part)}, {b}%i1{one(part)}, {c}%i2")
        for op, n in product("vadd vsub vavrg vabsdiff vmin vmax vset".split(), (2, 4)):
            letter = ".h" if n == 2 else ".b"
            head = types(2) + one(compare) + one("|.add") if op == "vset" else types(3) + one("|.sat|.add")
            mask = "".join(str(i) for i in reversed(range(n)) if rng.getrandbits(1))
            a, b = (one("|" + letter + "".join(str(rng.randrange(2 * n)) for _ in range(n))) for _ in "ab")
            yield form(f"{op}{n}{head} %o0{letter + mask if mask else ''}, %i0{a}, %i1{b}, %i2")


def absent_lanes() -> Iterator[Form]:
    """Shuffles that read lanes which take no part."""
    start, shuffle = ".reg .pred p; setp.ge.u32 p, %lane, 20; mov.b32 %o0, %i1;", "shfl.sync.down.b32 %o0, %i0, 8, 31"
    yield Form("corner", f"{start} @p exit; {shuffle}, 0xffffffff;", ("edges",) * 2, 1)
    yield Form("corner", f"{start} @p bra DONE; {shuffle}, 0xfffff; DONE:", ("edges",) * 2, 1)


def corners() -> Iterator[Form]:
    for body in "bfe.u32 %o0, %i0, %i1, %i2;", "bfe.s32 %o0, %i0, %i1, %i2;", "bfi.b32 %o0, %i0, %i3, %i1, %i2;":
        yield Form("corner", body, ("edges",) * 4, 1)
    for mode in "rn", "rz":
        yield Form("corner", paired(f"fma.{mode}.f64 %od0, %id0, %id1, %id2;", 6, 2), ("nans",) * 6, 2)
    for type_ in "f16x2", "bf16x2":
        yield Form("corner", f"fma.rn.oob.{type_} %o0, %i0, %i1, %i2;", ("oob",) * 3, 1)
    yield Form("corner", ".reg .pred p; elect.sync %o0|p, 0xffffffff; selp.b32 %o1, 1, 0, p;", ("edges",), 2)
    yield from absent_lanes()
    yield Form("corner", "movmatrix.sync.aligned.m8n8.trans.b16 %o0, %i0;", ("index16",), 1)


def candidates(video_samples: int) -> list[Form]:
    return list(dict.fromkeys([*mma(), *wmma(), *video(video_samples), *corners(), *sparse_mma(), *wgmma()]))
