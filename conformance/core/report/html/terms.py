"""The words of a page that lists results, for a reader who has not seen the docs."""

TERMS = {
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
    "Blame": "Whose a failure is: the binding's, the runtime's or the driver's.",
    "Figure": "Passed results, out of all that say something of the binding. The runtime's faults "
    "and impossible misuse are left out.",
    "Incident": "A failure that did not recur when the case ran alone, or a bad exit at the end. "
    "An earlier case may have damaged the process.",
}
