"""Green is earned: exit status 0 says "I checked, and it is right".

A failure is excused only by evidence from this run, never by what is presumed of a version or a
processor. Each module here decides one excuse from plain evidence; the commands gather it. Whose
fault a failure is depends on no flag: flags say only whether it fails the run.
"""
