"""The checker's exceptions."""


class OptionError(Exception):
    """An option names a file or command that the checker cannot use."""


class StartError(Exception):
    """The program, or a tool that it needs, cannot be started."""


class CompileError(Exception):
    """The source does not compile. The argument is the compiler's output."""


class TimeLimitError(Exception):
    """The search for the cause of a failure has reached its overall time limit."""
