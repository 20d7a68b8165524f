# The upgrade steps of CHANGELOG.md, as `sed -E` commands. `.ci/old-manual` applies them to the last release's manual.
# Add a command only for a step that the changelog gives, and only if a program needs it. Clear them after a release.

# `World::shatter` takes a `Shatter`.
s/world\.shatter\(([^,()]+), ([^,()]+), ([^,()]+), ([^,()]+)\)/world.shatter(\1, stun2d::Shatter::new(\3).at(\2).seed(\4))/
