"""The `tflite-conformance` command."""

import gc
import importlib
from typing import Any

import click

from conformance.core.earned.exits import Exit
from conformance.core.errors import ConformanceError, system_failure
from conformance.core.interrupts import signals_interrupt
from conformance.core.printable import printable

# Each is imported only when it is used, from the module of the same name.
_COMMANDS = (
    *("run", "audit", "fuzz", "compare", "record", "bisect", "reproduce", "report"),
    *("list", "doctor", "new-driver", "library"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        # What is imported lasts to the end, so looking for garbage in it would only take time.
        gc.disable()
        try:
            module = importlib.import_module(f"{__name__}.{name}")
        finally:
            gc.freeze()
            gc.enable()
        return next(
            value
            for value in vars(module).values()
            if isinstance(value, click.Command) and value.name == cmd_name
        )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with signals_interrupt():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on it.
        except (ConformanceError, OSError) as error:
            cause = system_failure(error) if isinstance(error, OSError) else str(error)
            click.echo(f"error: {printable(cause)}", err=True)
            ctx.exit(Exit.SET_UP)
        except MemoryError:
            # A traceback would exit with 1, which blames the binding.
            click.echo("error: there is not enough memory", err=True)
            ctx.exit(Exit.SET_UP)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            ctx.exit(Exit.INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tflite-conformance")
def main() -> None:
    """Check a TensorFlow Lite (LiteRT) binding, or see what an upgrade changes."""
