"""Run the script in argv[1]. If it prints nothing, show the last exception that it has caught.

Nowcoder's template, `while True: try: ... except: break`, hides every exception.
"""

import os
import runpy
import sys
from types import CodeType

TOOL_ID = sys.monitoring.DEBUGGER_ID
# Correct programs catch these too, as in an optional import.
CONTROL_FLOW = (StopIteration, GeneratorExit, SystemExit, ImportError)


def main() -> None:
    path = sys.argv.pop(1)
    reports: list[str] = []
    last_error: BaseException | None = None

    def record_exception(code: CodeType, _: int, error: BaseException) -> None:
        nonlocal last_error
        # The event recurs in each calling frame; the first is the innermost.
        if code.co_filename == path and error is not last_error:
            last_error = error
            if not isinstance(error, CONTROL_FLOW):
                location = f'  File "{path}", line {sys._getframe(1).f_lineno}'
                reports[:] = [location, f"{error!r}, which an except clause hides"]

    sys.monitoring.use_tool_id(TOOL_ID, "show_exception")
    sys.monitoring.register_callback(TOOL_ID, sys.monitoring.events.RAISE, record_exception)
    sys.monitoring.set_events(TOOL_ID, sys.monitoring.events.RAISE)
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit:
        pass
    sys.stdout.flush()
    if not os.fstat(sys.stdout.fileno()).st_size:  # the checker's stdout is a file
        print(*reports, sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
