"""The instrumentation of C and C++, and what its messages mean."""

import re

COMMON_OPTIONS = (
    "-g",
    "-D_GLIBCXX_DEBUG",  # implies _GLIBCXX_ASSERTIONS, which GCC 5 and older lack
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
)
UNDEFINED_BEHAVIOR = "-fsanitize=undefined,float-divide-by-zero"
STACK_TRACE_SOURCE = "stack_trace.c"
# The builds to try, in order. AddressSanitizer hangs on some releases of macOS.
BUILDS = (
    ("-fsanitize=address", UNDEFINED_BEHAVIOR, "-fno-sanitize-recover=all"),
    (UNDEFINED_BEHAVIOR, "-fno-sanitize-recover=all", STACK_TRACE_SOURCE),
)
# MinGW has no sanitizer library, but a check can trap without one.
WINDOWS_BUILDS = (
    (UNDEFINED_BEHAVIOR, "-fsanitize-undefined-trap-on-error", STACK_TRACE_SOURCE),
    (STACK_TRACE_SOURCE,),
)
VARIABLES = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1",
    "UBSAN_OPTIONS": "print_stacktrace=1:handle_abort=1:handle_sigill=1:handle_sigtrap=1",
}

STACK_OFFSET = re.compile(r"^stack offset (\w+)", re.MULTILINE)  # from STACK_TRACE_SOURCE
# The causes that stderr can name, the most specific first, each with the message for its group.
CAUSES = (
    (r"runtime error: (?!.*unreachable)(.*)", "{}"),  # but not that of STACK_TRACE_SOURCE
    (r"(?s)\b[Ee]rror: (.{1,300}?)\.\s+Objects involved", "{}"),  # from _GLIBCXX_DEBUG
    (r"[Aa]ssertion (.*) failed", "the assertion {} failed"),
    (r"what\(\):\s*(.*)", "uncaught exception: {}"),
    (r"AddressSanitizer: (\w+-buffer-\w+)", "an index is out of range ({})"),
    (r"AddressSanitizer: ([\w-]+)", "invalid use of memory ({})"),
)


def describe_cause(stderr: str) -> str | None:
    for pattern, message in CAUSES:
        if cause := re.search(pattern, stderr):
            return message.format(" ".join(cause[1].split()))
    return None
