"""Changed code is compiled and run, with callers that pass arguments by position."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from rewriting.drafting import add, remove, rename


def run(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.split()


PYTHON = {
    "pool.py": """\
from dataclasses import dataclass


@dataclass
class Pool:
    pool_size: int = 4
    read_timeout: int = 30
    retry_limit: int = 3


def connect(pool_size=4, read_timeout=30, retry_limit=3):
    return Pool(pool_size, read_timeout, retry_limit)
""",
    "main.py": """\
from pool import connect

print(*(f"{name}={value}" for name, value in vars(connect(1, 2, 9)).items()))
""",
}

JAVASCRIPT = {
    "pool.js": """\
class Pool {
  constructor(poolSize = 4, readTimeout = 30, retryLimit = 3) {
    this.poolSize = poolSize;
    this.readTimeout = readTimeout;
    this.retryLimit = retryLimit;
  }
}

function connect(poolSize = 4, readTimeout = 30, retryLimit = 3) {
  return new Pool(poolSize, readTimeout, retryLimit);
}

module.exports = { connect };
""",
    "main.js": """\
const { connect } = require('./pool');

for (const [name, value] of Object.entries(connect(1, 2, 9))) console.log(`${name}=${value}`);
""",
}

JAVA = {
    "Main.java": """\
public class Main {
    public static void main(String[] arguments) throws Exception {
        Pool pool = Pool.connect(1, 2, 9);
        for (var field : Pool.class.getDeclaredFields()) {
            System.out.println(field.getName() + "=" + field.get(pool));
        }
    }
}

class Pool {
    final int poolSize;
    final int readTimeout;
    final int retryLimit;

    Pool(int poolSize, int readTimeout, int retryLimit) {
        this.poolSize = poolSize;
        this.readTimeout = readTimeout;
        this.retryLimit = retryLimit;
    }

    static Pool connect(int poolSize, int readTimeout, int retryLimit) {
        return new Pool(poolSize, readTimeout, retryLimit);
    }
}
""",
}

GO = {
    "pool.go": """\
package main

type Pool struct {
\tpoolSize    int
\treadTimeout int
\tretryLimit  int
}

func connect(poolSize int, readTimeout int, retryLimit int) Pool {
\treturn Pool{poolSize, readTimeout, retryLimit}
}
""",
    "main.go": """\
package main

import "fmt"

func main() {
\tfmt.Printf("%+v", connect(1, 2, 9))
}
""",
}

PROGRAMS = {
    "python": (PYTHON, [sys.executable, "-S", "-B", "main.py"]),
    "javascript": (JAVASCRIPT, ["node", "main.js"]),
    "java": (JAVA, ["java", "-XX:TieredStopAtLevel=1", "Main.java"]),
    "go": (GO, ["go", "run", "main.go", "pool.go"]),
}


def fields_printed(made, command):
    assert made.open == []
    pairs = (word.strip("{}").replace(":", "=").split("=") for word in run(made.save(), *command))
    return {name.replace("_", "").lower(): int(value) for name, value in pairs}


@pytest.mark.parametrize("language", PROGRAMS)
def test_after_an_add_positional_callers_keep_their_meaning(draft, language):
    files, command = PROGRAMS[language]
    made = draft(files, add("idle_period", "read_timeout", value="75"))
    if language in ("java", "go"):  # With no defaults, a person confirms what each caller passes.
        made.take_proposals()
    wanted = {"poolsize": 1, "readtimeout": 2, "retrylimit": 9, "idleperiod": 75}
    assert fields_printed(made, command) == wanted


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_removal_takes_its_positional_argument_from_callers(draft, language):
    files, command = PROGRAMS[language]
    made = draft(files, remove("read_timeout"), rename("retry_limit", "max_tries"))
    assert fields_printed(made, command) == {"poolsize": 1, "maxtries": 9}


def test_an_added_argument_is_forwarded_to_its_own_place(draft):
    folder = draft(PYTHON, add("idle_period", "read_timeout", value="75")).save()
    program = "import pool; p = pool.connect(1, 2, 9, 5); print(p.retry_limit, p.idle_period)"
    assert run(folder, sys.executable, "-S", "-B", "-c", program) == ["9", "5"]


def test_an_added_argument_does_not_swallow_variadic_ones(draft):
    source = """\
def send(pool_size=4, read_timeout=30, *chunks):
    return {"pool_size": pool_size, "read_timeout": read_timeout, "chunks": chunks}


print(*send(1, 2, "a", "b")["chunks"])
"""
    made = draft({"main.py": source}, add("idle_period", "read_timeout", value="75"))
    assert "idle_period" in made.tree.text("main.py")
    assert run(made.save(), sys.executable, "-S", "main.py") == ["a", "b"]


def test_go_stays_formatted(draft):
    made = draft(GO, add("keepAliveInterval", "readTimeout", value="75"))
    assert "keepAliveInterval" in made.tree.text("pool.go")
    assert run(made.save(), "gofmt", "-l", ".") == []


def test_a_new_column_keeps_inserted_values_in_their_columns(draft):
    schema = """\
CREATE TABLE pools (
    pool_size INTEGER DEFAULT 4,
    read_timeout INTEGER DEFAULT 30,
    retry_limit INTEGER DEFAULT 3
);

INSERT INTO pools (pool_size, read_timeout, retry_limit) VALUES (1, 2, 9);
"""
    made = draft({"schema.sql": schema}, add("idle_period", "read_timeout", value="75"))
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(made.tree.text("schema.sql"))
        assert database.execute("SELECT * FROM pools").fetchall() == [(1, 2, 9, 75)]
