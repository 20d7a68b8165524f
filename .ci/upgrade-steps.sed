# The upgrade steps of CHANGELOG.md, as `sed -E` commands. `.ci/old-manual` applies them to the last release's manual.
# Add a command only for a step that the changelog gives, and only if a program needs it. Clear them after a release.
#
# For example, for the step "`Body::bullet`: delete the call":
#
#     s/\.bullet\((true|false)\)//g
