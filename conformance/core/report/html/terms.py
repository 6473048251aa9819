"""The words of each page, for a reader who has not seen the docs."""

_OF_CASES = {
    "Binding": "The library through which a language calls TFLite. It is what is being tested.",
    "Runtime": "TFLite itself, below the binding.",
    "Driver": "The small program that makes a case's calls on the binding.",
    "Backend": "A binding with its driver, on one runtime.",
    "Case": "A short list of steps, with what each must do. Its id starts with its area.",
    "Attempt": "A block of steps, any of which may be refused. Those that are accepted must then "
    "give the right result.",
    "Route": "A way to pass data, such as a typed array or raw bytes. A case runs over each route "
    "that the binding has; ID@ROUTE names one such run.",
    "Result": "One case, over one route, on one backend.",
    "Level": "core: right use gives right results. safe: misuse is refused, with no crash, "
    "corruption or leak. advisory: good to have, and never fails a run.",
    "Outcome": "What happened: pass, fail, crash, timeout, unsupported, or an error of the driver.",
    "Refused": "The binding gave an error that a program can catch. A crash is no refusal.",
    "Blame": "Whose a failure is: the binding's, the runtime's, a delegate's or the driver's.",
    "Control": "The same calls on a twin of the model, or on inputs, without a known fault's "
    "trigger. If it passes while the case fails in that fault's way, the runtime is to blame.",
    "Figure": "Passed results, out of all that say something of the binding. The runtime's faults "
    "and impossible misuse are left out.",
    "Incident": "A failure that did not recur when the case ran alone, or a bad exit at the end. "
    "An earlier case may have damaged the process.",
}
_OF_OPERATORS = {
    "Audit": "Each operator's result is held against an independent calculation.",
    "Sample": "One set of inputs for the model.",
    "Right": "Every operator was checked, and stayed within what rounding can explain.",
    "Kernels": "The code that computes the operators: XNNPACK, builtin or reference.",
    "Quantization step": "The gap between neighbouring values of a quantized tensor.",
}
_OF_CHANGES = {
    "Old, new": "The two sides that were compared.",
    "Worse": "A regression, a lost capability, or a model whose outputs, time or memory moved "
    "further than is allowed.",
    "Regression, fix": "Only the new side, or only the old one, goes wrong.",
    "Unchecked": "It could not be compared, so it may have got worse unseen. That is no pass.",
    "Set aside": "It differed, but varied as much when each side was run again, so it counts as no "
    "change.",
    "Quantization step": _OF_OPERATORS["Quantization step"],
    "ULP": "A unit in the last place: the gap between neighbouring floats.",
}

RUN_TERMS = {
    "Conforms": "No result is a fault of the binding.",
    "Nothing new": "The binding has faults, but a known-failures list expects each one.",
    "Likely cause": "A group of failures that look like one fault. The most harmful group comes "
    "first, and starts with its smallest case.",
    "Status": "How a result is counted. Each has a section below, which says what it means.",
    **_OF_CASES,
}
CASE_COMPARISON_TERMS = _OF_CHANGES | _OF_CASES
MODEL_COMPARISON_TERMS = {
    **_OF_CHANGES,
    "Drift": "The outputs moved, and both sides are right at every operator.",
    "Unjudged": "The outputs moved, and some operators could not be checked, so either side may "
    "be wrong.",
    "Cosine": "How alike the old and new output are in direction, in the least alike sample. "
    "1 is the most.",
    "Noise": "Half the spread between the rounds of a measurement. A smaller change is not shown.",
    **_OF_OPERATORS,
}
AUDIT_TERMS = {
    **_OF_OPERATORS,
    "Bound": "The most that rounding can move an operator's result. An error past it is wrong.",
    "Finding": "A wrong result, crash or refusal, cut down to the fewest operators that show it. "
    "#3 is an operator's position in the graph.",
    "Unchecked": "The operator could not be judged, so it may be wrong. That is no pass, unless "
    "--allow-unchecked names it.",
}
