"""Input past each documented limit is refused, and input just inside it is read, in little memory."""

import json
import resource
import subprocess

import pytest
from test_deepcad import BLOCK, design

MB = 1 << 20
ROD = "planform 1\nstep rod\n  d = 2 mm\n{}  sketch XY\n  circle d\n  extrude d new\n"
PLAIN = ROD.format("")
# With this model, a batch that has been read ends in this message, and nothing is generated.
NO_MODEL, READ = ("--model", "nowhere"), "nowhere"


def cap():
    """Whatever runs away is killed, and so has no message."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (1024 * MB, 1024 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.fixture
def read(planform, tmp_path):
    """Reads the file of that name as what its extension says. It holds the text, or else never ends."""
    (tmp_path / "rod.plan").write_text(PLAIN)

    def run(name, text=None, **options):
        path = tmp_path / name
        path.symlink_to("/dev/zero") if text is None else path.write_text(text)
        arguments = {
            ".csv": ["build", "rod.plan", "--out-dir", "out", "--format", "plan", "--table"],
            ".jsonl": ["generate", *NO_MODEL, "--out-dir", "out", "--batch"],
        }.get(path.suffix, ["build"])
        result = planform(*arguments, name, preexec_fn=cap, **options)
        path.unlink()
        return result

    return run


def padded(text, size, filler=" "):
    return text + filler * ((size - len(text)) // len(filler.encode()))


def steps(count):
    return PLAIN + "".join(f"step s{i}\n  move d d d\n" for i in range(1, count))


def shaped(count, shape):
    return ROD.format(f"  p = 3 mm\n  n = {count}\n").replace("circle d", shape)


def repeated(count):
    return PLAIN + f"step more\n  n = {count}\n  p = 1 mm\n  repeat rod n along z p\n"


def values(count):
    return "[" + "0," * (count - 2) + "0]"


def rows(count):
    return "".join(f'{{"id": {i}, "prompt": "a rod"}}\n' for i in range(count))


def with_extra(document, extra):
    return json.dumps(document)[:-1] + f', "extra": {extra}}}'


ROW = {"id": 1, "prompt": "a rod"}

REFUSED = {
    "plan-size.plan": (lambda: padded(PLAIN, 4 * MB + 1), "limit of 4 MB"),
    "steps.plan": (lambda: steps(2001), "at most 2000 steps"),
    "line.plan": (lambda: ROD.format(padded("x = 1", 65537) + "\n"), "at most 65536 bytes"),
    "no-break-spaces.plan": (lambda: padded(PLAIN + "x", 4 * MB, "\xa0"), "at most 65536 bytes"),
    "brackets.plan": (lambda: ROD.format(f"x = {'(' * 65}1{')' * 65}\n"), "64 deep"),
    "signs.plan": (lambda: ROD.format(f"x = {'-' * 60000}1\n"), "64 deep"),
    "commands.plan": (lambda: shaped(1, "circle d\n" * 400_000 + "bad"), "found “bad”"),
    "copies.plan": (lambda: shaped(20001, "circle d row n p"), "at most 20000 copies"),
    "grids.plan": (lambda: shaped(20000, "circle d grid n n p p"), "at most 20000 copies"),
    "sides.plan": (lambda: shaped(1001, "polygon n side d"), "1000"),
    "repeats.plan": (lambda: repeated(1001), "from 2 to 1000"),
    "table-size.csv": (lambda: padded("d\n3\n", 16 * MB + 1), "limit of 16 MB"),
    "rows.csv": (lambda: "d\n" + "3\n" * 100_001, "1 to 100000 rows"),
    "many-rows.csv": (lambda: "d\n" + "3\n" * 1_999_999, "1 to 100000 rows"),
    "lines.csv": (lambda: padded("d\n3\n", 16 * MB, "\n"), "limit of 2000000 lines"),
    "columns.csv": (lambda: "d" + "," * 16384 + "\n3\n", "at most 16384 columns"),
    "commas.csv": (lambda: padded("d", 16 * MB, ","), "at most 16384 columns"),
    "titles.csv": (lambda: "title\n" * 100 + "d\n3\n", "in its first 100 lines"),
    "batch-lines.jsonl": (lambda: "\n" * (64 * MB), "limit of 2000000 lines"),
    "batch-values.jsonl": (
        lambda: "".join(with_extra({**ROW, "id": i}, values(2_000_000)) + "\n" for i in range(12)),
        "limit of 5000000 values",
    ),
    "batch-nesting.jsonl": (lambda: with_extra(ROW, "[" * 1000 + "]" * 1000), "limit of 1000 levels"),
    "cut-prompt.jsonl": (lambda: json.dumps({"id": 1, "prompt": "a rod\0 with a hole"}), "\\u0000"),
    "design-values.json": (lambda: values(30_000_000), "limit of 5000000 values"),
    "design-nesting.json": (lambda: "[" * 1001 + "]" * 1001, "limit of 1000 levels"),
    "cut-plan.json": (lambda: json.dumps({"planform": 1, "text": PLAIN + "\0step more"}), "\\u0000"),
}

HANDLED = {
    "plan-size.plan": lambda: padded(PLAIN, 4 * MB, "\n"),
    "comment.plan": lambda: padded(PLAIN + "#", 4 * MB, "\xa0"),
    "line.plan": lambda: ROD.format(padded("x = 1", 65536) + "\n"),
    "brackets.plan": lambda: ROD.format(f"x = {'(' * 64}1{')' * 64}\n"),
    "chain.plan": lambda: ROD.format("p0 = 1\n" + "".join(f"p{i + 1} = p{i}\n" for i in range(200_000))),
    "steps.plan": lambda: steps(2000),
    "repeats.plan": lambda: repeated(1000),
    "sides.plan": lambda: shaped(1000, "polygon n side d"),
    "table-size.csv": lambda: padded("d,note\n3,", 16 * MB, "\xa0"),
    "empty-rows.csv": lambda: "d,note\n3\n" + ",\n" * 1_048_574,
    "columns.csv": lambda: "d" + "," * 16383 + "\n3\n",
    "titles.csv": lambda: "title\n" * 99 + "d\n3\n",
    "design-size.json": lambda: padded(json.dumps(design(BLOCK)), 64 * MB),
    "design-values.json": lambda: with_extra(design(BLOCK), values(4_999_000)),
    "design-nesting.json": lambda: with_extra(design(BLOCK), "[" * 999 + "]" * 999),
    "backslash.json": lambda: with_extra(design(BLOCK), json.dumps("\\u0000" + '"[' * 2000)),
}


@pytest.mark.parametrize("name", REFUSED)
def test_past_a_limit(read, name):
    text, message = REFUSED[name]
    result = read(name, text())
    assert result.returncode == 1
    assert message in result.stderr


@pytest.mark.parametrize("name", HANDLED)
def test_just_inside_a_limit(read, name):
    result = read(name, HANDLED[name]())
    assert result.returncode == 0, result.stderr[:200]


def test_a_batch_may_have_100000_rows(read):
    assert READ in read("a.jsonl", rows(100_000)).stderr


@pytest.mark.parametrize(("name", "size"), [("a.plan", 4), ("a.csv", 16), ("a.json", 64), ("a.jsonl", 256)])
def test_a_device_is_read_no_further_than_the_limit(read, name, size):
    result = read(name)
    assert result.returncode == 1
    assert f"limit of {size} MB" in result.stderr and name in result.stderr


def test_a_plan_may_come_through_a_pipe(planform, plate):
    for source, code in ([["cat", plate], 0], [["yes"], 1]):
        with subprocess.Popen(source, stdout=subprocess.PIPE) as writer:
            result = planform("build", "/dev/stdin", stdin=writer.stdout, preexec_fn=cap)
        assert result.returncode == code
    assert "limit of 4 MB" in result.stderr


def test_a_device_is_no_model(planform, tmp_path):
    (tmp_path / "config.json").symlink_to("/dev/zero")
    result = planform("generate", "a rod", "--model", ".", preexec_fn=cap)
    assert result.returncode == 1
    assert "config.json is not an ordinary file" in result.stderr


def test_a_long_prompt_is_refused_before_the_model_is_sought(planform):
    assert "at most 16384 bytes" in planform("generate", "a" * 16385, *NO_MODEL).stderr
    assert READ in planform("generate", "a" * 16384, *NO_MODEL).stderr


@pytest.fixture
def serve(planform, tmp_path):
    def run(text):
        (tmp_path / "in").write_text(text)
        with (tmp_path / "in").open() as requests:
            result = planform("serve", *NO_MODEL, stdin=requests, preexec_fn=cap)
        assert result.returncode == 0
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


BUILD = {"id": 1, "method": "build", "params": {"plan": PLAIN}}


def generate(prompt):
    return json.dumps({"id": 2, "method": "generate", "params": {"prompt": prompt}})


BAD_REQUESTS = {
    "at most 16 MB": lambda: padded(json.dumps(BUILD), 16 * MB + 1),
    "limit of 5000000 values": lambda: values(8_000_000),
    "limit of 1000 levels": lambda: "[" * 1001,
    "UTF-8 text": lambda: json.dumps(BUILD) + "\0 and more",
    "\\u0000": lambda: generate("a rod\0 with a hole"),
    "at most 16384 bytes": lambda: generate("a" * 16385),
}


@pytest.mark.parametrize("message", BAD_REQUESTS)
def test_a_request_past_a_limit_fails_alone(serve, message):
    answers = serve(BAD_REQUESTS[message]() + "\n" + json.dumps(BUILD))
    bad, good = sorted(answers, key=lambda answer: "result" in answer)
    assert message in bad["error"]["message"]
    assert good["result"]["volume"] > 0


def test_a_request_may_have_16_mb(serve):
    [answer] = serve(padded(json.dumps(BUILD), 16 * MB) + "\n")
    assert answer["result"]["volume"] > 0


def test_serve_gives_up_on_a_line_that_never_ends(planform):
    with open("/dev/zero") as zeros:  # noqa: PTH123
        result = planform("serve", stdin=zeros, preexec_fn=cap)
    assert result.returncode == 1
    assert "at most 16 MB" in json.loads(result.stdout)["error"]["message"]


def test_serve_reads_only_so_far_ahead_of_its_answers(planform, tmp_path):
    (tmp_path / "in").write_text('{"id": 1, "method": "build"}\n' * 20_000)
    with (
        (tmp_path / "in").open("rb", buffering=0) as requests,
        planform.start("serve", stdin=requests) as program,
    ):
        first = [program.stdout.readline() for _ in range(5000)]
        assert requests.tell() < (tmp_path / "in").stat().st_size
        assert len(first + program.stdout.readlines()) == 20_000
