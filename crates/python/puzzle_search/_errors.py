"""The package's own exceptions. The compiled half raises them too."""


class GaveUpError(Exception):
    """A limit stopped a question whose answer has no `status` to say so."""


class LawError(ValueError):
    """The puzzle breaks a promise that searches rely on, such as steady moves."""


class CostOverflowError(OverflowError):
    """A cost, or a sum of costs, is too large to be added exactly."""


class PrecisionError(ArithmeticError):
    """The answer depends on whether two costs are equal, and their floats cannot tell."""


class GraphvizError(RuntimeError):
    """Graphviz is missing, or could not draw the picture."""


class Rescale(Exception):
    """The `Scale` has changed, so the search must start again. Users never see it."""


class Inexact(Exception):
    """No `Scale` holds the costs exactly, and the question may not round. Users never see it."""
