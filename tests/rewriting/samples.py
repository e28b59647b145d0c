"""The same parameters, written out in every language.

Writing a changed list of parameters gives the file that a rewrite must arrive at.
"""

from typing import NamedTuple


class Parameter(NamedTuple):
    snake: str
    value: str
    about: str
    type: str | None = None

    @property
    def pascal(self):
        return self.snake.title().replace("_", "")

    @property
    def camel(self):
        return self.snake[0] + self.pascal[1:]

    @property
    def upper(self):
        return self.snake.upper()

    @property
    def kebab(self):
        return self.snake.replace("_", "-")


class Sample(NamedTuple):
    path: str
    template: str
    """Text between `«` and `»` is repeated for each parameter, joined by what follows a `¦`."""
    type: str | None = None
    other_type: str | None = None

    def write(self, parameters):
        parts = self.template.replace("»", "«").split("«")
        for index in range(1, len(parts), 2):
            entry, _, separator = parts[index].partition("¦")
            parts[index] = separator.join(self._fill(entry, p) for p in parameters)
        return "".join(parts)

    def _fill(self, entry, parameter):
        for field in ("snake", "pascal", "camel", "upper", "kebab", "value", "about", "type"):
            entry = entry.replace(f"%{field}%", getattr(parameter, field) or self.type or "")
        return entry


PYTHON = '''\
class Client:
    """Talks to the server.

    Args:
«        %snake% (%type%): %about%\n»    """

    def __init__(
        self,
«        %snake%: %type% = %value%,\n»    ):
«        self.%snake% = %snake%\n»
    def options(self):
        return {
«            "%snake%": self.%snake%,\n»        }
'''

STUB = """\
class Client:
«    %snake%: %type%\n»    def __init__(self, «%snake%: %type% = ...¦, ») -> None: ...
"""

JAVA = """\
public class Client {
«    private %type% %camel% = %value%;\n»«
    /** %about% */
    public %type% get%pascal%() {
        return %camel%;
    }
»«
    public void set%pascal%(%type% %camel%) {
        this.%camel% = %camel%;
    }
»}
"""

KOTLIN = """\
data class Client(
«    @SerialName("%snake%") val %camel%: %type% = %value%¦,\n»
)

class ClientBuilder {
«    var %camel%: %type% = %value%\n»
    fun build() = Client(
«        %camel% = %camel%,\n»    )
}
"""

JAVASCRIPT = """\
class Client {
  /**
«   * @param {%type%} options.%camel% %about%\n»   */
  constructor({ «%camel% = %value%¦, » }) {
«    this.%camel% = %camel%;\n»  }
}
"""

TYPESCRIPT = """\
export interface Options {
«  /** %about% */\n  %camel%: %type%;\n»}

export const defaults: Options = {
«  %camel%: %value%¦,\n»
};
"""

GO = """\
package client

type Options struct {
«\t%pascal% %type% `json:"%snake%"`\n»}

func NewOptions() Options {
\treturn Options{
«\t\t%pascal%: %value%,\n»\t}
}
"""

HCL = """\
«variable "%snake%" {
  description = "%about%"
  type        = %type%
  default     = %value%
}
¦\n»"""

SQL = """\
CREATE TABLE clients (
    id INTEGER PRIMARY KEY,
«    %snake% %type% DEFAULT %value%¦,\n»
);
"""

MARKDOWN = """\
# Settings

| Name | Default | Meaning |
|---|---|---|
«| `%snake%` | `%value%` | %about% |\n»"""

SAMPLES = {
    "python": Sample("client.py", PYTHON, "int", "float"),
    "stub": Sample("client.pyi", STUB, "int", "float"),
    "java": Sample("src/Client.java", JAVA, "int", "long"),
    "kotlin": Sample("src/Client.kt", KOTLIN, "Int", "Long"),
    "javascript": Sample("src/client.js", JAVASCRIPT, "number", "Millis"),
    "typescript": Sample("src/options.ts", TYPESCRIPT, "number", "unknown"),
    "go": Sample("client/options.go", GO, "int", "int64"),
    "hcl": Sample("variables.tf", HCL, "number", "any"),
    "sql": Sample("schema.sql", SQL, "INTEGER", "BIGINT"),
    "yaml": Sample("client.yaml", "client:\n«  # %about%\n  %snake%: %value%\n»"),
    "json": Sample("client.json", '{\n«  "%camel%": %value%¦,\n»\n}\n'),
    "toml": Sample("client.toml", "[client]\n«%kebab% = %value%\n»"),
    "xml": Sample("client.xml", "<client>\n«  <%camel%>%value%</%camel%>\n»</client>\n"),
    "properties": Sample("client.properties", "«client.%camel%=%value%\n»"),
    "env": Sample(".env.example", "«%upper%=%value%\n»"),
    "other text": Sample("client.conf", "«%snake% = %value%\n»"),
    "markdown table": Sample("README.md", MARKDOWN),
    "markdown list": Sample("docs/settings.md", "# Settings\n\n«- `%snake%`: %about%\n»"),
    "rst": Sample("docs/settings.rst", "Settings\n========\n«\n``%snake%``\n    %about%\n»"),
}


def write(kinds, parameters):
    return {SAMPLES[kind].path: SAMPLES[kind].write(parameters) for kind in kinds}


def unaligned(files):
    """Go's formatter pads columns, which the Go sample does not."""
    return {
        path: " ".join(filter(None, text.split(" "))) if path.endswith(".go") else text
        for path, text in files.items()
    }
