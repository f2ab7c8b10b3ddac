"""pyarrow's part in InteropTest.

write SEED FOLDER      writes a random table as truth.parquet, and partitioned as pyarrow/
check FOLDER TABLE N   requires TABLE to hold each row of truth.parquet N times
"""
import datetime
import decimal
import random
import sys

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

PARTITIONS = ["00501", "501", "1.10", "München", "北京", "a/b", "x=y", "50%", "a b+c", "it's", None]
BY_TEXT = ds.partitioning(pa.schema([("p", pa.string())]), flavor="hive")
FIRST_DAY, LAST_DAY = -719162, 2932896
MICROS_PER_DAY = 86_400_000_000


def columns(rnd):
    def between(least, most):
        return lambda: rnd.choice([least, most, 0, rnd.randint(least, most), rnd.randint(0, 9)])

    def whole(bits):
        return between(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)

    def fraction(precision, scale):
        digits = between(1 - 10**precision, 10**precision - 1)
        return pa.decimal128(precision, scale), lambda: decimal.Decimal(f"{digits()}E-{scale}")

    def maybe(value):
        return None if rnd.random() < 0.2 else value()

    def some(value):
        return [maybe(value) for _ in range(rnd.randint(0, 3))]

    def real():
        return rnd.choice([float("inf"), float("-inf"), float("nan"), 0.0, rnd.uniform(-9, 9)])

    def text():
        return "".join(rnd.choices("ab '\"\\\n\0é表🙂", k=rnd.choice([0, 1, 3, 90])))

    time = between(FIRST_DAY * MICROS_PER_DAY, (LAST_DAY + 1) * MICROS_PER_DAY - 1)
    item = pa.struct([("n", pa.int32()), ("tags", pa.list_(pa.string()))])
    return {
        "flag": (pa.bool_(), lambda: rnd.random() < 0.5),
        "i8": (pa.int8(), whole(8)),
        "i16": (pa.int16(), whole(16)),
        "i32": (pa.int32(), whole(32)),
        "i64": (pa.int64(), whole(64)),
        "f32": (pa.float32(), real),
        "f64": (pa.float64(), real),
        "d4": fraction(4, 2),
        "d18": fraction(18, 4),
        "d20": fraction(20, 2),
        "d38": fraction(38, 10),
        "text": (pa.string(), text),
        "bytes": (pa.binary(), lambda: rnd.randbytes(rnd.randint(0, 5))),
        "day": (pa.date32(), between(FIRST_DAY, LAST_DAY)),
        "instant": (pa.timestamp("us", "UTC"), time),
        "clock": (pa.timestamp("us"), time),
        "numbers": (pa.list_(pa.int64()), lambda: some(whole(64))),
        "grid": (pa.list_(pa.list_(pa.int8())), lambda: some(lambda: some(whole(8)))),
        "items": (
            pa.list_(item),
            lambda: some(lambda: {"n": maybe(whole(32)), "tags": maybe(lambda: some(text))}),
        ),
        "pairs": (
            pa.map_(pa.string(), pa.int16()),
            lambda: [(f"k{i}", value) for i, value in enumerate(some(whole(16)))],
        ),
    }, maybe


def write(seed, folder):
    rnd = random.Random(seed)
    rows = 400
    kinds, maybe = columns(rnd)
    table = pa.table(
        {"id": pa.array(range(rows), pa.int32())}
        | {name: pa.array([maybe(value) for _ in range(rows)], kind) for name, (kind, value) in kinds.items()}
        | {"p": pa.array(rnd.choices(PARTITIONS, k=rows), pa.string())}
    )
    pq.write_table(table, f"{folder}/truth.parquet")
    pq.write_to_dataset(
        table,
        f"{folder}/pyarrow",
        partition_cols=["p"],
        row_group_size=rnd.choice([7, 1000]),
        data_page_size=rnd.choice([100, 1 << 20]),
        write_batch_size=5,
        data_page_version=rnd.choice(["1.0", "2.0"]),
        use_dictionary=rnd.random() < 0.5,
        compression=rnd.choice(["snappy", "zstd", "gzip", "lz4", "none"]),
    )


def check(folder, table, times):
    truth = ds.dataset(f"{folder}/truth.parquet")
    found = ds.dataset(table, format="parquet", partitioning=BY_TEXT)
    for condition in [
        None,
        ds.field("i64") < 0,
        ds.field("f64") < 3,
        ds.field("d20") > decimal.Decimal("0.05"),
        ds.field("text") >= "é",
        ds.field("day") < datetime.date(1970, 1, 3),
        ds.field("p") == "00501",
    ]:
        expected, actual = (
            sorted(map(repr, rows.to_table(columns=truth.schema.names, filter=condition).to_pylist()))
            for rows in (truth, found)
        )
        assert expected and actual == sorted(expected * times), f"{table} where {condition}"


if sys.argv[1] == "write":
    write(int(sys.argv[2]), sys.argv[3])
else:
    check(sys.argv[2], sys.argv[3], int(sys.argv[4]))
